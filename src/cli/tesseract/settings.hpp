// Tesseract's data folder, variables and page modes in Recto's terms, for both the command and the
// library that stand in for it.
#pragma once

#include <recto/recto.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "cli/common/files.hpp"
#include "cli/tesseract/variables.hpp"

namespace recto::cli {

// The release whose interfaces are imitated.
constexpr char tesseract_version[] = "5.5.0";

// The page modes that report on a page in place of reading it, and the command's default.
constexpr int orientation_mode = 0;
constexpr int skew_mode = 2;
constexpr int automatic_mode = 3;
constexpr int last_mode = 13;

class Settings {
 public:
  // `folder` is searched first for models and configs, and may be empty.
  explicit Settings(std::string folder);
  void warn_of_missing_folder() const;
  // The first of the folders for models that exists.
  [[nodiscard]] const std::string& data_folder() const { return data_folder_; }
  [[nodiscard]] EngineOptions folder_options() const;
  [[nodiscard]] std::vector<std::string> available_languages() const;

  [[nodiscard]] Variables& variables() { return variables_; }
  [[nodiscard]] const Variables& variables() const { return variables_; }

  // Whether load_engine() depends on it.
  static bool is_engine_variable(std::string_view name);
  // Of "A+B", loads what it can, as Tesseract does.
  [[nodiscard]] Engine load_engine(const std::string& languages) const;
  // A file of zones may lie beside `input`.
  [[nodiscard]] ReadOptions read_options_for(int page_mode, const std::string& input) const;
  [[nodiscard]] WriterOptions writer_options() const;
  // The format that a variable puts in the place of this one, or else the same.
  [[nodiscard]] std::string variant_of(std::string_view format) const;
  // Throws for an input, and for an image or a PDF that neither Recto nor Tesseract wrote.
  void check_output(const std::string& path, std::vector<std::string> inputs,
                    const std::string& how_to_force) const;

  // Progress and warnings go to standard error until this opens debug_file.
  void open_log();
  void log(const std::string& line) const;
  void log_warnings(const Page& page, const std::string& name) const;

 private:
  void load_hints(EngineOptions& options, recto_hint_kind kind, const std::string& stem,
                  std::string_view languages) const;

  std::string given_folder_;
  std::string data_folder_;
  Variables variables_;
  Descriptor log_;
};

}  // namespace recto::cli
