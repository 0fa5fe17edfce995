// One run of pages, written to a file in each of several formats.
#pragma once

#include <recto/recto.hpp>

#include <deque>
#include <span>
#include <string>

#include "cli/common/output_file.hpp"

namespace recto::cli {

struct Target {
  std::string format;
  std::string path;  // "-" for standard output.
};

// Throws a UsageError, with the names that there are.
std::string extension_of(const std::string& format);

// Unless it is committed, it leaves no file and changes none.
class Document {
 public:
  Document(std::span<const Target> targets, const WriterOptions& options);

  void add(const Page& page, const Image& image);
  // Pages that are left out keep their numbers.
  void skip(size_t pages);
  [[nodiscard]] bool empty() const { return empty_; }

  enum class Wait : uint8_t { no, for_disk };
  void commit(Wait wait);

 private:
  struct Output {
    Output(const Target& target, const WriterOptions& options)
        : writer(target.format, options), file(target.path) {}
    Writer writer;
    OutputFile file;
  };

  std::deque<Output> outputs_;
  bool empty_ = true;
};

}  // namespace recto::cli
