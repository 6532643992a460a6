import { type Admission, connect, type ServerConnection } from "@turnlog/client";
import { describeError } from "@turnlog/presenter";
import { useEffect, useState } from "react";
import type { Methods, ParamsOf, ResultOf } from "../protocol.ts";
import { matchLink } from "./links.ts";

let connection: ServerConnection | undefined;

/** The page's one connection to its server. It opens when it is first needed, which in an exported page is never. */
export function server(): ServerConnection {
  connection ??= connect(new URL("rpc", location.href).href);
  return connection;
}

export function call<Name extends keyof Methods>(method: Name, params: ParamsOf<Name>): Promise<ResultOf<Name>> {
  return server().call(method, params, { isRepeatable: true });
}

/** A result, or why there is none. */
interface Loaded<Result> {
  readonly result?: Result;
  readonly problem?: string;
}

/** Loads something, and again when `key` changes as JSON. The last result stays until the next is here. */
export function useLoaded<Result>(load: () => Promise<Result>, key: unknown, describe = describeError): Loaded<Result> {
  const [loaded, setLoaded] = useState<Loaded<Result>>({});
  useEffect(() => {
    let isWanted = true;
    load().then(
      (result) => isWanted && setLoaded({ result }),
      (error) => isWanted && setLoaded(({ result }) => ({ result, problem: describe(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, [JSON.stringify(key)]);
  return loaded;
}

export function useCall<Name extends keyof Methods>(method: Name, params: ParamsOf<Name>): Loaded<ResultOf<Name>> {
  return useLoaded(() => call(method, params), [method, params]);
}

/** A way to have the server admit this browser to a match, with whether that is under way and why it last failed. */
export function useAdmission(): { enter(admit: () => Promise<Admission>): void; isBusy: boolean; refusal?: string } {
  const [state, setState] = useState<{ isBusy: boolean; refusal?: string }>({ isBusy: false });
  const enter = (admit: () => Promise<Admission>): void => {
    setState({ isBusy: true });
    server()
      .inputs.add(admit)
      .then(
        (admission) => location.assign(matchLink(admission)),
        (error) => setState({ isBusy: false, refusal: describeError(error) }),
      );
  };
  return { ...state, enter };
}
