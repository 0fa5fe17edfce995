// From config names, config files and -c to variables.
#pragma once

#include <string>
#include <vector>

#include "cli/tesseract/arguments.hpp"
#include "cli/tesseract/variables.hpp"

namespace recto::cli {

std::string config_help();

// Sets the variables that the lines of a config file name.
void apply_config(const std::vector<std::string>& lines, Variables& variables,
                  std::vector<std::string>& warnings);

// The same for the config of this name or path. One that cannot be found is skipped, as clients
// expect, with a line in `warnings`.
void apply_config(const std::string& name, const std::string& data_folder, Variables& variables,
                  std::vector<std::string>& warnings);

// Later settings override earlier ones: configs from left to right, then -c, then options.
Variables collect_variables(const Arguments& arguments, const std::string& data_folder,
                            std::vector<std::string>& warnings);

}  // namespace recto::cli
