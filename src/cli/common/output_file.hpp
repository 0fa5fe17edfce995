// A file that appears whole or not at all.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/common/files.hpp"

namespace recto::cli {

// Bytes go to a hidden draft beside the file, which commit() renames. The draft's name is fixed, so
// that the next run takes over one that a killed run left, and it is locked against a live one.
// Standard output ("-"), devices and pipes are written directly.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  // Removes an uncommitted draft.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  // Waits for the disk, so that not even a power cut leaves a part under the file's name.
  void sync();
  void commit();

 private:
  void open_draft();

  std::string name_;   // For messages.
  std::string path_;   // With links followed.
  std::string draft_;  // Empty if there is none.
  Descriptor file_;
};

bool is_draft(std::string_view file_name);

// Whether the file is there, with no draft beside it to show that a later run meant to replace it.
bool is_finished(const std::string& path);

// Leaves an empty draft.
void mark_unfinished(const std::string& path);

}  // namespace recto::cli
