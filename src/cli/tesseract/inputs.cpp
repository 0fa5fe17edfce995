#include "cli/tesseract/inputs.hpp"

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>

#include "cli/common/console.hpp"
#include "cli/common/interruption.hpp"
#include "cli/common/page_queue.hpp"

namespace recto::cli {
namespace {

// Tesseract takes whatever is not an image for a list. Here a list must name a file that exists,
// so that a damaged image is reported as one. Nothing if it is no list.
std::optional<std::vector<std::string>> as_list(std::string_view bytes, const std::string& name) {
  try {
    std::vector<std::string> paths = listed_paths(bytes, name);
    const auto exists = [](const std::string& path) { return access(path.c_str(), F_OK) == 0; };
    if (std::ranges::any_of(paths, exists)) return paths;
  } catch (const Error&) {
    const auto is_binary = [](char c) { return (c > 0 && c < '\t') || (c > '\r' && c < ' '); };
    if (std::ranges::none_of(bytes, is_binary)) throw;  // Text in an encoding that is refused.
  }
  return std::nullopt;
}

class PageFinder {
 public:
  PageFinder(const Session& session, const std::vector<std::string>& outputs,
             const InputHandlers& handlers)
      : outputs_(outputs),
        handlers_(handlers),
        only_page_(session.variables().number("tessedit_page_number", -1, INT_MAX)),
        max_pages_(session.variables().amount("recto_max_pages", 1)) {}

  void from_input(const std::string& input) {
    std::optional<std::string> bytes;  // Of a stream, which can be read only once.
    if (input == "-" || input == "stdin") {
      bytes = read_all(STDIN_FILENO, "standard input");
    } else if (!file_id(input)) {
      bytes = read_file(input);
    }
    protect(input);
    std::optional<Image> image;
    try {
      image = bytes ? Image::from_memory(bytes->data(), bytes->size(), input) : Image::open(input);
    } catch (const Error& error) {
      if (error.status() != RECTO_ERR_BAD_IMAGE) throw;
      if (!bytes) bytes = read_file(input);
      const auto paths = as_list(*bytes, input);
      if (!paths) throw;
      for (const std::string& path : *paths) from_listed(path);
    }
    if (image) from_image(*image, input, false);
  }

  void from_streamed_list() {
    std::string line;
    for (int c = 0; c != EOF;) {
      c = std::getchar();
      if (c != '\n' && c != EOF) {
        line += char(c);
        continue;
      }
      check_interruption();
      for (const std::string& path : listed_paths(std::exchange(line, {}), "standard input"))
        from_listed(path);
      handlers_.before_waiting();
    }
  }

 private:
  void protect(const std::string& input) const {
    const std::optional<FileId> id = file_id(input);
    const auto is_same = [&](const std::string& output) { return file_id(output) == id; };
    if (!id || std::ranges::none_of(outputs_, is_same)) return;
    throw UsageError("Error, " + input + ": this input would be overwritten; change OUTBASE");
  }

  void from_listed(const std::string& path) {
    protect(path);
    std::optional<Image> image;
    try {
      image = Image::open(path);
    } catch (const Error& error) {
      if (is_wanted(number_++)) handlers_.on_error(error);
    }
    if (image) from_image(*image, path, true);
  }

  void from_image(const Image& image, const std::string& path, bool listed) {
    for (size_t index = 0; index < image.page_count(); ++index) {
      const size_t number = number_++;
      if (!is_wanted(number)) continue;
      std::string notice;
      if (listed) {
        notice = "Page " + std::to_string(number) + " : " + path;
      } else if (image.page_count() > 1) {
        notice = "Page " + std::to_string(number + 1);
      }
      handlers_.on_page({image, index, number, page_name(path, index, image.page_count()), notice});
      if (int64_t(image.page_count()) > max_pages_) break;  // Each would give the same error.
    }
  }

  [[nodiscard]] bool is_wanted(size_t number) const {
    return only_page_ < 0 || number == size_t(only_page_);
  }

  const std::vector<std::string>& outputs_;
  const InputHandlers& handlers_;
  int only_page_;
  int64_t max_pages_;
  size_t number_ = 0;
};

}  // namespace

void for_each_page(const Session& session, const std::vector<std::string>& outputs,
                   const InputHandlers& handlers) {
  PageFinder finder(session, outputs, handlers);
  if (session.variables().flag("stream_filelist")) return finder.from_streamed_list();
  finder.from_input(session.arguments().input.value_or(""));
}

}  // namespace recto::cli
