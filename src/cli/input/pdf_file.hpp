// A PDF as a list of images, made by Poppler's programs: linking its library would bring the GPL.
#pragma once

#include <atomic>
#include <future>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/input/child.hpp"
#include "cli/input/input.hpp"

namespace recto::cli {

// Viewers allow this many bytes of something else before the header of a PDF.
constexpr size_t pdf_header_room = 1024;
bool is_pdf(std::string_view start);

class PdfFile {
 public:
  // A regular file, or if `bytes` are given, the name for them. Throws an Error that names it.
  PdfFile(const std::string& name, std::optional<std::string_view> bytes, const PageBounds& bounds);
  ~PdfFile();

  [[nodiscard]] size_t page_count() const { return areas_.size(); }
  // Starts to make a page's image in the background.
  void prepare(size_t index);
  InputPage page(size_t index);

 private:
  class PageMaker;

  void read_info();
  [[nodiscard]] TimePoint deadline() const;  // For work that starts now.
  // `name` is for messages.
  [[nodiscard]] ChildResult run(const std::string& name, std::vector<std::string> command,
                                TimePoint deadline, const TemporaryFolder& folder) const;

  std::string name_;
  PageBounds bounds_;
  std::optional<TemporaryFolder> copy_;
  std::string path_;           // Absolute, so that it is not taken for an option or a URL.
  std::vector<double> areas_;  // Of the pages, in square inches.
  std::string known_errors_;   // What Poppler says whenever it opens the file.
  std::atomic<bool> stop_ = false;
  std::map<size_t, std::future<InputPage>> prepared_;
};

}  // namespace recto::cli
