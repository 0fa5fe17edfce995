// Tesseract's command line: [options] INPUT OUTBASE [options] [CONFIG...].
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/tesseract/settings.hpp"

namespace recto::cli {

struct Arguments {
  enum class Action : uint8_t {
    read,
    help,
    help_extra,
    help_psm,
    help_oem,
    version,
    list_languages,
    print_parameters,
    print_fonts,
  };

  Action action = Action::read;
  std::optional<std::string> input;
  std::optional<std::string> output_base;
  std::optional<std::string> languages;
  std::string data_folder;
  int page_mode = automatic_mode;
  std::vector<std::pair<std::string, std::string>> assignments;  // Those of -c.
  std::map<std::string, std::string>
      overrides;  // Options that stand for a variable, and override -c.
  std::vector<std::string> configs;
};

// Throws a UsageError.
Arguments parse_arguments(int argc, char** argv);

// For one of the four kinds of help.
std::string help_text(Arguments::Action action);

}  // namespace recto::cli
