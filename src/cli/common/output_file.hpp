// A file that appears whole or not at all.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/common/files.hpp"

namespace recto::cli {

// Bytes go to a hidden temporary file, which commit() renames. Its name is fixed, so that the next
// run reuses one that a killed run left, and it is locked against other runs.
// Standard output ("-"), devices and pipes are written directly.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  // Removes an uncommitted temporary file.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  // Waits for the disk, so that not even a power cut leaves a part under the file's name.
  void sync();
  void commit();
  [[nodiscard]] bool is_direct() const { return path_.empty(); }

  // A hidden file beside it tells --resume what it holds, and outlasts runs that fail. An empty
  // note removes that.
  void set_note(std::string_view note) const;

 private:
  void open_temporary();

  std::string name_;       // For messages.
  std::string path_;       // With links followed.
  std::string temporary_;  // Empty if there is none.
  bool was_left_over_ = false;
  Descriptor file_;
};

bool is_temporary(std::string_view file_name);

constexpr const char* incomplete_note = "incomplete\n";

// Empty if there is none, and `incomplete_note` if a killed run has left its temporary file.
std::string note_on(const std::string& path);

}  // namespace recto::cli
