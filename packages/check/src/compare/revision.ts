import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { InputError, isContainer, messageOf } from "@turnlog/base";
import { systemCode } from "@turnlog/base/node";
import type { Game } from "@turnlog/engine";
import { loadGame, originOf } from "@turnlog/loader";

/** An earlier version of a game. Its files stay in a temporary folder until it is closed. */
export interface Revision {
  readonly game: Game;
  close(): void;
}

/** A game as it was at a revision of its Git repository. The work tree and the index are left alone. */
export async function loadRevision(game: Game, revision: string): Promise<Revision> {
  const origin = originOf(game);
  const cannot = (why: string): InputError => new InputError(`Cannot compare with git:${revision}: ${why}`);
  if (!("path" in origin)) throw cannot(`${game.name} is built in, so it has no file in a repository.`);
  const file = realpathSync.native(origin.path);
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "turnlog-revision-")));
  const tree = join(scratch, "tree");
  const close = (): void => rmSync(scratch, { recursive: true, force: true });
  const git = (folder: string, words: readonly string[], whyFailed?: string): string => {
    try {
      const env = { ...process.env, GIT_INDEX_FILE: join(scratch, "index") };
      return execFileSync("git", words, { cwd: folder, env, encoding: "utf8", stdio: "pipe" }).trimEnd();
    } catch (error) {
      if (systemCode(error) === "ENOENT") throw cannot("git is not installed.");
      const said = String(isContainer(error) && error.stderr)
        .trim()
        .split("\n")[0];
      throw cannot(said || (whyFailed ?? messageOf(error)));
    }
  };
  try {
    const root = realpathSync.native(git(dirname(file), ["rev-parse", "--show-toplevel"]));
    const verify = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`];
    git(root, ["read-tree", "--no-sparse-checkout", git(root, verify, "the repository has no such revision.")]);
    git(root, ["checkout-index", "--all", `--prefix=${tree}/`]);
    const path = relative(root, file);
    if (!existsSync(join(tree, path))) throw cannot(`that revision has no file ${path}.`);
    linkLibraries(root, tree, dirname(file));
    const loaded = await loadGame(join(tree, path)).catch((error) => {
      throw error instanceof InputError ? cannot(error.message.replaceAll(tree + sep, "")) : error;
    });
    return { game: loaded, close };
  } catch (error) {
    close();
    throw error;
  }
}

/** Gives the old files today's libraries: those in each node_modules from the game's folder up. */
function linkLibraries(root: string, tree: string, folder: string): void {
  const inTree = (path: string): string | undefined => {
    const within = relative(root, path);
    return within.split(sep)[0] === ".." || isAbsolute(within) ? undefined : join(tree, within);
  };
  const link = (from: string, to: string): void => {
    for (const name of existsSync(from) ? readdirSync(from) : []) {
      const [library, copy] = [join(from, name), join(to, name)];
      if (!statSync(library, { throwIfNoEntry: false })?.isDirectory()) continue;
      if (name.startsWith("@")) link(library, copy);
      if (name.startsWith("@") || existsSync(copy)) continue;
      // A workspace of the same repository is a link into the work tree, where it would have today's code.
      const real = realpathSync.native(library);
      const old = real.split(sep).includes("node_modules") ? undefined : inTree(real);
      mkdirSync(to, { recursive: true });
      symlinkSync(old && existsSync(old) ? old : real, copy, "junction");
    }
  };
  link(join(folder, "node_modules"), join(inTree(folder) ?? dirname(tree), "node_modules"));
  if (dirname(folder) !== folder) linkLibraries(root, tree, dirname(folder));
}
