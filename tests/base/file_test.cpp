#include "base/file.hpp"

#include <unistd.h>

#include <array>
#include <cstdio>
#include <filesystem>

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

TEST(a_files_bytes_outlast_the_original) {
  FileBytes copy;
  {
    const FileBytes file = FileBytes::open(file_with("twelve bytes"), 12);
    copy = file;
  }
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

TEST(a_files_bytes_outlast_its_being_cut_short) {
  const std::string text(1 << 20, 'x');
  const std::string path = file_with(text);
  const FileBytes file = FileBytes::open(path, INT64_MAX);
  std::filesystem::resize_file(path, 0);
  ck_assert(as_text(file.bytes()) == text);
}

TEST(a_long_file_is_read_in_parts_until_it_is_cut_short) {
  const std::string path = file_with(std::string(1 << 20, 'x') + "the end");
  const InputFile file = InputFile::open(path);
  ck_assert(!file.in_memory());
  ASSERT_TEXT(as_text(file.bytes(1 << 20, 100).bytes()), "the end");
  file.check_whole();

  std::filesystem::resize_file(path, 10);
  std::array<uint8_t, 8> piece{};
  ck_assert_uint_eq(file.read(7, piece), 3);
  const Error error = test::error_of([&] { return file.bytes(1 << 20, 100); });
  ck_assert(error.status() == Status::io);
  ASSERT_CONTAINS(error.what(), "cut short while it was being read");
}
