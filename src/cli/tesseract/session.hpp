// One run of recto-tesseract: what it was asked, and whether it has failed.
#pragma once

#include <recto/recto.hpp>

#include <string>
#include <vector>

#include "cli/common/document.hpp"
#include "cli/tesseract/arguments.hpp"
#include "cli/tesseract/settings.hpp"

namespace recto::cli {

class Session : public Settings {
 public:
  Session(Arguments arguments, const Cancel& interruption);

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  [[nodiscard]] int page_mode() const;
  [[nodiscard]] ReadOptions read_options() const;
  [[nodiscard]] std::vector<Target> targets() const;
  [[nodiscard]] std::string output_path(std::string_view extension) const;
  // As check_output(), with the files that the command line names.
  void check_replaceable(const std::string& path) const;

  // Something is missing from the output. The run goes on.
  void fail(const Error& error);
  [[nodiscard]] bool has_failed() const { return failed_; }

 private:
  Arguments arguments_;
  const Cancel& interruption_;
  bool failed_ = false;
};

}  // namespace recto::cli
