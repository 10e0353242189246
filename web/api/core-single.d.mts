export { default } from "./core-threads.mjs";
