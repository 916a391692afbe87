// Preloaded into the load generator, for every server alike, so that it does not stop to collect garbage.
import { setFlagsFromString } from "node:v8";

if (process.argv[1].endsWith("load.mjs")) setFlagsFromString("--heap-growing-percent=5000");
