declare module "seedrandom/lib/xor4096.js" {
  import type seedrandom from "seedrandom";

  const xor4096: typeof seedrandom.xor4096;
  export default xor4096;
}
