/** Without one, the socket uses the browser's own. */
export const PlatformWebSocket: unknown = undefined;
