export { default } from "highs";
