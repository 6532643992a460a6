import { spawnSync } from "node:child_process";
import { existsSync, writeSync } from "node:fs";
import { basename } from "node:path";
import { InputError } from "@turnlog/base";
import { useStdout } from "ink";
import { parseArgsStringToArgv } from "string-argv";
import { ENTER_ALTERNATE_SCREEN, HIDE_CURSOR, LEAVE_ALTERNATE_SCREEN } from "./escapes.ts";

/** Gives a function that lends the terminal to the person's editor, at a line of a file. It throws an `InputError`. */
export function useEditor(): (file: string, line: number) => void {
  const { write } = useStdout();
  return (file, line) => {
    const [program, ...flags] = parseArgsStringToArgv(process.env.VISUAL || process.env.EDITOR || "");
    if (!program) throw new InputError("Set EDITOR to your editor's command, such as vim or code.");
    if (!existsSync(file)) throw new InputError("This turnlog was installed without the files of its built-in games.");
    writeSync(process.stdout.fd, LEAVE_ALTERNATE_SCREEN);
    process.stdin.setRawMode(false);
    const { error } = spawnSync(program, [...flags, ...placeFor(program, file, line)], { stdio: "inherit" });
    process.stdin.setRawMode(true);
    // Ink draws its last frame again after whatever is written through it.
    writeSync(process.stdout.fd, ENTER_ALTERNATE_SCREEN);
    write(ENTER_ALTERNATE_SCREEN + HIDE_CURSOR);
    if (error) throw new InputError(`Cannot start the editor "${program}": ${error.message}`);
  };
}

function placeFor(program: string, file: string, line: number): string[] {
  const name = basename(program);
  if (/^(code|codium|cursor)\b/.test(name)) return ["--goto", `${file}:${line}`];
  return /^(subl|zed|hx)\b/.test(name) ? [`${file}:${line}`] : [`+${line}`, file];
}
