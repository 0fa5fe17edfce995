// One run of pages, written to a file in each of several formats.
#pragma once

#include <recto/recto.hpp>

#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "cli/common/output_file.hpp"

namespace recto::cli {

struct Target {
  std::string format;
  std::string path;  // "-" for standard output.
};

// Throws a UsageError, with the names that there are.
Format find_format(const std::string& name);
std::string extension_of(const std::string& format);

// When the target was written. Nothing if it is missing or lacks pages of `selection`.
std::optional<std::filesystem::file_time_type> time_completed(const Target& target,
                                                              std::string_view selection);

// Unless it is committed, it leaves no file and changes none. The exception is a format that holds
// one page: several pages go to numbered files, as in "book-0001.page.xml", as they come.
class Document {
 public:
  enum class Sync : uint8_t { no, to_disk };
  using WarningHandler = std::function<void(const std::string& path, std::string_view warning)>;

  // `options` must outlive it.
  Document(std::span<const Target> targets, const WriterOptions& options, Sync sync);

  void add(const Page& page, const Image& image);
  // Pages that are left out keep their numbers.
  void skip(size_t pages);
  [[nodiscard]] bool empty() const { return pages_ == 0; }

  // `complete` is false if pages or inputs have failed. `selection` is the --pages that left others
  // out, if --resume is to know of it.
  void commit(bool complete, std::string_view selection, const WarningHandler& warn);

 private:
  struct Output {
    explicit Output(const Target& where) : target(where), file(where.path) {}
    Target target;
    OutputFile file;
    std::optional<Writer> writer;  // None if each page has a file.
    std::string last_page;         // Then it waits here, since its name depends on what follows.
  };

  void write_last_page(const Output& output) const;

  const WriterOptions& options_;
  Sync sync_;
  std::deque<Output> outputs_;
  size_t pages_ = 0;
  size_t skipped_ = 0;
  size_t last_number_ = 0;
};

}  // namespace recto::cli
