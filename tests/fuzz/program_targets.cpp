// The parsers of the programs.
#include "fuzz/targets.hpp"

// These come after the library's own headers, since recto.hpp has a Point and a Box too.
#include "base/text.hpp"
#include "cli/common/program.hpp"
#include "cli/tesseract/configs.hpp"

namespace recto::fuzz {

void program_settings(std::string_view text) {
  cli::Variables variables;
  std::vector<std::string> complaints;
  std::vector<std::string> lines;
  for (std::string_view rest = text; !rest.empty();) lines.emplace_back(take_until(rest, '\n'));
  cli::apply_config(lines, variables, complaints);
  try {
    const int highest = variables.flag("load_system_dawg") ? 13 : 6;
    expect(variables.number("tessedit_pageseg_mode", 0, highest) <= highest, "it is in range");
  } catch (const cli::UsageError& error) {
    expect(std::string_view(error.what()).starts_with("Error, "), "it is refused in words");
  }
}

}  // namespace recto::fuzz
