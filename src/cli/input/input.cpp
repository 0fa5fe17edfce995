#include "cli/input/input.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "cli/common/files.hpp"
#include "cli/input/pdf_file.hpp"

namespace recto::cli {
namespace {

// Of a regular file; empty if it cannot be read.
std::string start_of(const std::string& path) {
  std::string start(pdf_header_room, '\0');
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  start.resize(size_t(std::max<ssize_t>(0, pread(file.get(), start.data(), start.size(), 0))));
  return start;
}

}  // namespace

// An image may mention a PDF's header in a comment, so it is tried first.
Input::Input(const std::string& path, const PageBounds& bounds) {
  const std::string name = input_name(path);
  std::error_code ignored;
  std::optional<std::string> piped;
  if (path == "-") piped = read_all(STDIN_FILENO, name);
  if (!piped && std::filesystem::is_fifo(path, ignored)) piped = read_file(path);
  try {
    image_ = piped ? Image::from_memory(piped->data(), piped->size(), name) : Image::open(path);
  } catch (const Error&) {
    if (!cli::is_pdf(piped ? std::string_view(*piped) : start_of(path))) throw;
    pdf_ = std::make_unique<PdfFile>(name, piped, bounds);
  }
}

Input::~Input() = default;

size_t Input::page_count() const { return pdf_ ? pdf_->page_count() : image_->page_count(); }

void Input::prepare(size_t index) {
  if (pdf_) pdf_->prepare(index);
}

InputPage Input::page(size_t index) {
  return pdf_ ? pdf_->page(index) : InputPage{*image_, index, {}};
}

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

}  // namespace recto::cli
