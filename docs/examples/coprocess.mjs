// Keeps mazesolve running, and sends it queries and edits. Usage: node coprocess.mjs MAZE
// @ts-check
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const solver = spawn("mazesolve", ["--queries=-", "--format=cost", process.argv[2]], {
  stdio: ["pipe", "pipe", "inherit"],
});
const answers = createInterface({ input: solver.stdout })[Symbol.asyncIterator]();

/**
 * Every line gets one line back.
 * @param {string} line
 * @returns {Promise<string>}
 */
async function ask(line) {
  solver.stdin.write(`${line}\n`);
  return (await answers.next()).value;
}

console.log(await ask("1,1 39,9"));
console.log(await ask("set 2,3 wall"));
console.log(await ask("1,1 39,9"));
solver.stdin.end();
