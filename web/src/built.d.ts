// What the build supplies.

/** Each file's address, and the bytes that it takes to download. */
declare const ASSETS: Record<string, { url: string; size: number }>;

declare module "*.css" { const text: string; export default text; }
declare module "*.h" { const text: string; export default text; }
declare module "*.html" { const text: string; export default text; }
declare module "*.py" { const text: string; export default text; }
declare module "*.txt" { const text: string; export default text; }
declare module "pyodide/pyodide.asm.mjs" { const create: any; export default create; }
