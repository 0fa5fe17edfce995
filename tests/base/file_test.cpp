#include "base/file.hpp"

#include <unistd.h>

#include <array>
#include <cstdio>

#include "base/byte_reader.hpp"
#include "support/check.hpp"

using namespace recto;

namespace {

// A nameless file that holds `text`, as a path.
std::string file_with(std::string_view text) {
  FILE* const file = std::tmpfile();
  ck_assert(pwrite(fileno(file), text.data(), text.size(), 0) == ssize_t(text.size()));
  return "/dev/fd/" + std::to_string(fileno(file));
}

Error error_opening(const std::string& path, int64_t max_bytes = 100) {
  return test::error_of([&] { FileBytes::open(path, max_bytes); });
}

}  // namespace

TEST(a_files_bytes_outlast_the_original_and_a_release) {
  FileBytes copy;
  {
    const FileBytes file = FileBytes::open(file_with("twelve bytes"), 12);
    copy = file;
  }
  copy.release_memory();
  ASSERT_TEXT(as_text(copy.bytes()), "twelve bytes");
}

TEST(a_pipe_is_read_to_its_end) {
  std::array<int, 2> ends{};
  ck_assert(pipe(ends.data()) == 0 && write(ends[1], "piped", 5) == 5);
  close(ends[1]);
  ASSERT_TEXT(as_text(FileBytes::open("/dev/fd/" + std::to_string(ends[0]), 5).bytes()), "piped");
}

TEST(a_file_that_cannot_be_read_says_why) {
  ASSERT_CONTAINS(error_opening("no/such.png").what(), "no/such.png: no such file");
  ASSERT_CONTAINS(error_opening(".").what(), ".: this is a folder");
  ASSERT_CONTAINS(error_opening(file_with("")).what(), "the file is empty");
  ck_assert(error_opening(file_with("twelve bytes"), 11).status() == Status::limit);
  ck_assert(error_opening("/dev/zero").status() == Status::limit);
}
