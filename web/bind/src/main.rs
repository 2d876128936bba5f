//! `outpace-bind FOLDER MODULE...` runs wasm-bindgen, in the very version that the modules were built with.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let folder = args.next().ok_or("give a folder, and then the modules")?;
    for module in args {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).web(true)?.typescript(true);
        bindgen.omit_default_module_path(true).remove_name_section(true).generate(&folder)?;
    }
    Ok(())
}
