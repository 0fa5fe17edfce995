// One run of pages, written to a file in each of several formats.
#pragma once

#include <recto/recto.hpp>

#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "cli/common/figure_folder.hpp"
#include "cli/common/output_file.hpp"

namespace recto::cli {

struct Target {
  std::string format;
  std::string path;  // "-" for standard output.
};

// Throws a UsageError, with the names that there are.
Format find_format(const std::string& name);
std::string extension_of(const std::string& format);

// Nothing if it is missing.
std::optional<std::filesystem::file_time_type> time_written(const Target& target);

// Unless it is committed, it leaves no file and changes none. The exception is a format that holds
// one page: several pages go to numbered files, as in "book-0001.page.xml", as they come.
class Document {
 public:
  enum class Sync : uint8_t { no, to_disk };
  using WarningHandler = std::function<void(const std::string& path, std::string_view warning)>;

  // `options` must outlive it.
  Document(std::span<const Target> targets, const WriterOptions& options, Sync sync);

  void add(const Page& page, const Image& image, std::span<const SavedFigure> figures = {});
  // Pages that are left out keep their numbers.
  void skip(size_t pages);
  [[nodiscard]] bool empty() const { return pages_ == 0; }

  // Each file gets the `note` for --resume.
  void commit(std::string_view note, const WarningHandler& warn);

 private:
  struct Output {
    explicit Output(const Target& where) : target(where), file(where.path) {}
    Target target;
    OutputFile file;
    std::optional<Writer> writer;  // None if each page has a file.
    std::string last_page;         // Held back, since its name depends on whether more follow.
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
