// The cache of built programs.
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <utility>

#include "opencl/cache.hpp"
#include "opencl/fixture.hpp"
#include "opencl/program.hpp"

using namespace recto;
using namespace recto::opencl;
using namespace recto::test;
namespace fs = std::filesystem;

namespace {

constexpr const char* gives_one = "kernel void answer(global int* out) { *out = 1; }";
constexpr const char* gives_option = "kernel void answer(global int* out) { *out = ANSWER; }";

// Builds the source and runs it.
int answer_of(const std::string& source, const std::vector<std::string>& option_sets = {""},
              const FoundDevice& device = first_device()) {
  const auto context = create("", clCreateContext, nullptr, 1, &device.id, nullptr, nullptr);
  const Program program = build_program(context.get(), device, source, option_sets);
  const auto kernel = create("", clCreateKernel, program.handle.get(), "answer");
  const auto buffer =
      create("", clCreateBuffer, context.get(), CL_MEM_READ_WRITE, sizeof(cl_int), nullptr);
  const auto queue = create("", clCreateCommandQueue, context.get(), device.id, 0);
  cl_mem argument = buffer.get();
  check(clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), &argument), "set");
  const size_t one[] = {1, 1};
  cl_event event = nullptr;
  check(clEnqueueNDRangeKernel(queue.get(), kernel.get(), 2, nullptr, one, one, 0, nullptr, &event),
        "run");
  clReleaseEvent(event);
  cl_int answer = 0;
  check(clEnqueueReadBuffer(queue.get(), argument, CL_TRUE, 0, sizeof answer, &answer, 0, nullptr,
                            nullptr),
        "read");
  return answer;
}

// Since this was last called.
int compilations() { return std::exchange(interposer().calls_of["clCreateProgramWithSource"], 0); }

std::vector<fs::path> files_in(const EmptyCache& cache) {
  return {fs::directory_iterator(cache.path() + "/recto"), fs::directory_iterator()};
}

void expect_compilations(int count) {
  ck_assert_int_eq(answer_of(gives_one), 1);
  ck_assert_int_eq(compilations(), count);
}

}  // namespace

TEST(a_program_is_compiled_once) {
  const EmptyCache cache;
  expect_compilations(1);
  expect_compilations(0);
  ck_assert_uint_eq(files_in(cache).size(), 1);
}

TEST(other_source_options_or_drivers_get_another_program) {
  const EmptyCache cache;
  expect_compilations(1);
  ck_assert_int_eq(answer_of(gives_option, {"-DANSWER=2"}), 2);
  ck_assert_int_eq(answer_of(gives_option, {"-DANSWER=3"}), 3);
  ck_assert_int_eq(answer_of(gives_one, {"-DANSWER=3"}), 1);  // Only the source has changed.
  FoundDevice updated = first_device();
  ASSERT_CONTAINS(updated.identity, updated.info.name);
  ASSERT_CONTAINS(updated.identity, updated.info.driver);
  updated.identity += ".1";
  ck_assert_int_eq(answer_of(gives_one, {""}, updated), 1);
  ck_assert_int_eq(compilations(), 4);
  expect_compilations(0);
}

TEST(a_truncated_or_damaged_file_is_replaced) {
  const EmptyCache cache;
  expect_compilations(1);
  const fs::path file = files_in(cache)[0];
  for (const double share : {0.0, 0.001, 0.5, 0.9999}) {
    fs::resize_file(file, uintmax_t(double(fs::file_size(file)) * share));
    expect_compilations(1);
  }
  std::fstream(file, std::ios::in | std::ios::out).seekp(-100, std::ios::end) << "damage";
  expect_compilations(1);
  expect_compilations(0);
}

TEST(a_file_under_the_wrong_name_is_not_taken) {
  const EmptyCache cache;
  const CacheEntry old("program", "old source");
  const CacheEntry changed("program", "new source");
  ck_assert(old.write("stale"));
  fs::copy_file(old.path(), changed.path());
  ASSERT_TEXT(old.read().value_or("nothing"), "stale");
  ck_assert(!changed.read());
}

TEST(a_binary_that_the_driver_refuses_is_replaced) {
  const EmptyCache cache;
  CacheEntry("program", first_device().identity + "\n\n" + gives_one).write(std::string(300, 'x'));
  expect_compilations(1);
  ck_assert_int_eq(interposer().calls_of["clCreateProgramWithBinary"], 1);
  expect_compilations(0);
}

TEST(an_unwritable_cache_costs_only_time) {
  EmptyCache cache;
  cache.write("recto", "a file where the folder should be");
  expect_compilations(1);
  unsetenv("XDG_CACHE_HOME");
  unsetenv("HOME");
  expect_compilations(1);
}

TEST(options_that_the_driver_refuses_give_way_to_the_next) {
  const EmptyCache cache;
  const Error error = error_of([] { answer_of(gives_option, {"-DANSWER=nonsense"}); });
  ck_assert(error.status() == Status::device);
  ASSERT_CONTAINS(error.what(), "nonsense");
  compilations();
  for (const int count : {2, 0}) {
    ck_assert_int_eq(answer_of(gives_option, {"-DANSWER=nonsense", "-DANSWER=2"}), 2);
    ck_assert_int_eq(compilations(), count);
  }
}

TEST(compiling_survives_an_error_at_each_call) {
  const EmptyCache cache;
  const FoundDevice device = first_device();
  const auto context = create("", clCreateContext, nullptr, 1, &device.id, nullptr, nullptr);
  const std::vector<std::string> option_sets{"-DANSWER=nonsense", "-DANSWER=2"};
  const std::string functions = fail_each_call([&] {
    fs::remove_all(cache.path() + "/recto");
    try {
      ck_assert(build_program(context.get(), device, gives_option, option_sets).handle != nullptr);
    } catch (const Error& error) {
      ck_assert(error.status() == Status::device);
    }
  });
  ASSERT_TEXT(functions,
              "clBuildProgram clCreateProgramWithSource clGetProgramBuildInfo clGetProgramInfo ");
}

// A driver's threads do not survive fork(), so it is loaded only afterwards.
TEST(two_processes_fill_an_empty_cache_at_once) {
  const EmptyCache cache;
  const auto race = [](char letter) {
    const CacheEntry entry("race", "");
    bool sound = find_devices().empty() || answer_of(gives_one) == 1;
    for (int turn = 0; turn < 200; ++turn) {
      sound = sound && entry.write(std::string(50'000 + letter, letter)) && entry.read();
    }
    _exit(sound ? 0 : 1);
  };
  std::vector<pid_t> children;
  for (const char letter : {'a', 'b'}) {
    if (children.emplace_back(fork()) == 0) race(letter);
  }
  for (const pid_t child : children) {
    int status = -1;
    waitpid(child, &status, 0);
    ck_assert_int_eq(status, 0);
  }
  expect_compilations(0);
  ck_assert_uint_eq(files_in(cache).size(), 2);
}
