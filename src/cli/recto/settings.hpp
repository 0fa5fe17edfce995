// The command line of `recto`.
#pragma once

#include <recto/recto.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "cli/common/document.hpp"
#include "cli/common/options.hpp"

namespace recto::cli {

enum class Action : uint8_t {
  read,
  help,
  version,
  list_languages,
  list_isas,
  list_formats,
  list_devices,
  profile_devices
};

struct Settings {
  Action action = Action::read;

  std::vector<std::string> inputs;
  std::vector<std::string> input_lists;
  std::vector<std::string> other_inputs;  // Word lists and the like, which no output may replace.
  std::string password;
  PageList pages;
  size_t shard = 0;  // From 0.
  size_t shard_count = 1;

  std::vector<std::string> formats;
  std::string output;
  std::string output_folder;
  std::string picture_folder;
  std::string drawing;
  bool resume = false;
  bool force = false;
  // Outputs that stand right before an input of their own type, as after `-o *.pdf`.
  std::vector<std::string> possible_wildcards;

  bool quiet = false;
  bool timings = false;

  EngineOptions engine;
  ReadOptions read;
  WriterOptions writer;
};

// Throws a UsageError.
Settings parse_settings(int argc, char** argv);

std::string help_text();

}  // namespace recto::cli
