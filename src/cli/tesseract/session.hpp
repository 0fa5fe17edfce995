// One run of recto-tesseract: what it was asked, in Recto's terms, and where its messages go.
#pragma once

#include <recto/recto.hpp>

#include <string>
#include <vector>

#include "cli/common/document.hpp"
#include "cli/common/files.hpp"
#include "cli/tesseract/arguments.hpp"
#include "cli/tesseract/variables.hpp"

namespace recto::cli {

class Session {
 public:
  Session(Arguments arguments, const Cancel& interruption);

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  [[nodiscard]] const Variables& variables() const { return variables_; }
  // The first of the folders for models that exists.
  [[nodiscard]] const std::string& data_folder() const { return data_folder_; }
  [[nodiscard]] EngineOptions folder_options() const;

  [[nodiscard]] int page_mode() const;
  // Of "A+B", loads what it can, as Tesseract does.
  [[nodiscard]] Engine load_engine(const std::string& languages) const;
  [[nodiscard]] ReadOptions read_options() const;
  [[nodiscard]] WriterOptions writer_options() const;
  [[nodiscard]] std::vector<Target> targets() const;
  [[nodiscard]] std::string output_path(std::string_view extension) const;
  // Throws for an input, and for an image or a PDF that neither Recto nor Tesseract wrote.
  void check_replaceable(const std::string& path) const;

  // Progress and warnings, which debug_file redirects.
  void log(const std::string& line) const;
  // Something is missing from the output. The run goes on.
  void fail(const Error& error);
  [[nodiscard]] bool has_failed() const { return failed_; }

 private:
  void load_hints(EngineOptions& options, recto_hint_kind kind, const std::string& stem,
                  std::string_view languages) const;

  Arguments arguments_;
  const Cancel& interruption_;
  std::string data_folder_;
  Variables variables_;
  Descriptor log_;
  bool failed_ = false;
};

}  // namespace recto::cli
