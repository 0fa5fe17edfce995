// Each allocation fails in its turn. That must give an error or the right result, and leak nothing.
#include <allheaders.h>
#include <tiffio.h>

#include <array>
#include <cstdio>
#include <functional>

#include "reliability/failing_heap.hpp"
#include "support/image_files.hpp"
#include "support/model_builder.hpp"
#include "support/scratch.hpp"

// Last: see there.
#include "api/public.hpp"

using namespace recto::test;

namespace {

// It needs no memory of its own.
struct Outcome {
  recto_status status = RECTO_OK;
  size_t digest = 0;

  bool next(recto_status step) { return (status = step) == RECTO_OK; }
  void add(std::string_view bytes) { digest = digest * 31 + std::hash<std::string_view>{}(bytes); }
};

// `codec_status` is for a codec that does not tell a lack of memory from damage.
template <typename Action>
void fail_each_allocation(const Action& action, int64_t at_least,
                          recto_status codec_status = RECTO_ERR_NO_MEMORY) {
  const Outcome right = action();
  ck_assert_int_eq(right.status, RECTO_OK);
  int64_t failures = 0;
  for (int64_t successes = 0;; ++successes) {
    const int64_t before = live_allocations();
    fail_allocation(successes);
    const Outcome outcome = action();
    const bool reached = stop_failing();
    const int64_t leaked = live_allocations() - before;
    const bool refused = outcome.status == RECTO_ERR_NO_MEMORY || outcome.status == codec_status;
    const bool is_right = outcome.status == RECTO_OK && outcome.digest == right.digest;
    if (leaked != 0 || !(is_right || (reached && refused))) {
      ck_abort_msg("allocation %d: status %d, %d leaked", int(successes), outcome.status,
                   int(leaked));
    }
    failures += int(refused);
    if (!reached) break;
  }
  std::printf("# %d allocations were refused\n", int(failures));
  ck_assert_int_ge(failures, at_least);
}

void write(const char* format, const recto_page* page, const recto_image* image, Outcome& outcome) {
  recto_writer* writer = nullptr;
  if (outcome.next(recto_writer_new(format, nullptr, &writer, nullptr)) &&
      outcome.next(recto_writer_add(writer, page, image, nullptr)) &&
      outcome.next(recto_writer_finish(writer, nullptr))) {
    size_t size = 0;
    const char* const bytes = recto_writer_take(writer, &size);
    outcome.add({bytes, size});
  }
  recto_writer_free(writer);
}

Outcome read_and_write(const recto_engine* engine, const FileData& file, const char* format) {
  Outcome outcome;
  recto_image* image = nullptr;
  recto_page* page = nullptr;
  recto_error* error = nullptr;
  if (outcome.next(recto_image_from_memory(file.data(), file.size(), "page", &image, &error)) &&
      outcome.next(recto_read(engine, image, 0, nullptr, &page, &error))) {
    write(format, page, image, outcome);
  }
  recto_error_free(error);
  recto_page_free(page);
  recto_image_free(image);
  return outcome;
}

FileData small_page() {
  const recto::Raster raster = canvas_around("Quay 7\nis shut", 6, {.size = 20}).raster();
  return png_file(
      {raster.luma.size(), 1, 8, [&](int x, int y, int) { return raster.luma.row(y)[x]; }});
}

}  // namespace

TEST(reading_survives_any_failed_allocation) {
  const cxx::Engine engine = english();
  const FileData file = small_page();
  fail_each_allocation([&] { return read_and_write(engine.get(), file, "json"); }, 300);
  ASSERT_TEXT(engine.read(cxx::Image::from_memory(file.data(), file.size())).text(),
              "Quay 7\nis shut\n");
}

TEST(making_an_engine_and_a_job_survives_any_failed_allocation) {
  Scratch scratch;
  const std::string path = scratch.write(
      "tiny.traineddata", recto::as_text(build_model_file({.characters = "ab", .words = {"ab"}})));
  cxx::EngineOptions options;
  options.languages(path)
      .threads(1)
      .add_hint(RECTO_USER_PATTERN, "a\\c")
      .characters(RECTO_BLACKLIST, "b");
  const cxx::Image image = image_of(Canvas(16, 16).raster());
  const auto action = [&] {
    Outcome outcome;
    recto_engine* engine = nullptr;
    recto_job* job = nullptr;
    if (outcome.next(recto_engine_new(options.get(), &engine, nullptr)) &&
        outcome.next(recto_job_new(engine, nullptr, &job, nullptr)) &&
        outcome.next(recto_job_add(job, image.get(), 0, nullptr))) {
      outcome.next(recto_job_add(job, image.get(), 0, nullptr));
    }
    while (recto_job_pending(job) > 0) {
      recto_page* page = nullptr;
      const recto_status status = recto_job_take(job, &page, nullptr);
      if (status != RECTO_OK) outcome.status = status;
      recto_page_free(page);
    }
    recto_job_free(job);
    recto_engine_free(engine);
    return outcome;
  };
  fail_each_allocation(action, 100);
}

TEST(every_writer_survives_any_failed_allocation) {
  setenv("SOURCE_DATE_EPOCH", "0", 1);
  const FileData file = small_page();
  const cxx::Image image = cxx::Image::from_memory(file.data(), file.size());
  const cxx::Page page = english().read(image);
  for (size_t format = 0; format < recto_format_count(); ++format) {
    // libxlsxwriter takes its own failed allocations for faults of the disk.
    if (std::string_view(recto_format_name(format)) == "xlsx") continue;
    const auto action = [&] {
      Outcome outcome;
      write(recto_format_name(format), page.get(), image.get(), outcome);
      return outcome;
    };
    fail_each_allocation(action, 2, RECTO_ERR_BAD_IMAGE);
  }
}

LOOP_TEST(every_codec_survives_any_failed_allocation, 8) {
  const cxx::Engine engine = english();
  const Picture colour = smooth({40, 40}, 3);
  const Picture bits{{40, 40}, 1, 1, [](int x, int, int) { return unsigned(x > 37); }};
  const std::array files{jpeg_file(colour),
                         jpeg_file(colour, {.progressive = true}),
                         png_file(colour, {.interlaced = true}),
                         tiff_file({{colour, PHOTOMETRIC_RGB, COMPRESSION_LZW}}),
                         tiff_file({{bits, PHOTOMETRIC_MINISWHITE, COMPRESSION_CCITTFAX4}}),
                         through_leptonica(smooth({40, 40}, 1), IFF_GIF),
                         through_leptonica(colour, IFF_WEBP),
                         through_leptonica(colour, IFF_JP2)};
  const FileData& file = files.at(_i);
  if (file.empty()) skip("Leptonica was built without this codec");
  fail_each_allocation([&] { return read_and_write(engine.get(), file, "drawing"); }, 20,
                       RECTO_ERR_BAD_IMAGE);
}
