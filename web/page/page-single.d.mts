export { default } from "./page-threads.mjs";
