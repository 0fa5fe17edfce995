// Whole pages: the choice of a device, and what happens when it fails.
#include <cstdlib>

#include "engine/job.hpp"
#include "opencl/device_profile.hpp"
#include "opencl/fixture.hpp"
#include "output/formats.hpp"
#include "support/image_files.hpp"
#include "support/models.hpp"
#include "support/pages.hpp"
#include "support/synthetic.hpp"

using namespace recto;
using namespace recto::opencl;
using namespace recto::test;

namespace {

constexpr DeviceChoice cpu{DeviceChoice::Kind::cpu};
constexpr DeviceChoice named{DeviceChoice::Kind::opencl, 0};
constexpr DeviceChoice automatic{};
constexpr DeviceChoice impatient{.long_job = 1};  // Every job of two pages is long.

EngineCore engine_on(const DeviceChoice& device, int threads = 1) {
  EngineConfig options;
  options.languages = installed_model_path("eng");
  options.threads = threads;
  options.device = device;
  return EngineCore(options);
}

// A TIFF in colour, with a rule on each page, so that every stage has work.
Image book(int pages) {
  std::vector<Raster> rasters;
  for (int page = 0; page < pages; ++page) {
    Canvas canvas(131, 48);
    canvas.text("Page " + std::to_string(page + 1), {8, 4}, {.size = 22});
    canvas.fill({4, 40, 127, 42});
    rasters.push_back(canvas.raster());
  }
  std::vector<TiffPage> tiff;
  for (const Raster& raster : rasters) {
    const auto sample = [&](int x, int y, int) { return raster.luma.row(y)[x]; };
    tiff.push_back({.picture = {raster.luma.size(), 3, 8, sample}, .photometric = 2});
  }
  return {FileBytes::own(tiff_file(tiff)), "book.tif"};
}

struct Output {
  std::string tsv;
  int pages_timed_on_device = 0;
};

// Queues `at_once` pages at a time.
Output read_all(const EngineCore& engine, const Image& image, int at_once = 1) {
  Output output;
  Job job(engine, {});
  const std::unique_ptr<Writer> writer = find_format("tsv").make({});
  for (int added = 0, taken = 0; taken < image.page_count(); ++taken) {
    while (added < std::min(taken + at_once, image.page_count())) job.add(image, size_t(added++));
    const Page page = job.take().page;
    PageSource source;
    source.number = taken;
    writer->add(page, source, output.tsv);
    for (const StageTime& time : page.times) {
      output.pages_timed_on_device += int(std::string_view(time.stage) == "network, OpenCL");
    }
  }
  return output;
}

std::string expected_for(const Image& image) {
  std::string tsv = read_all(engine_on(cpu), image).tsv;
  ASSERT_CONTAINS(tsv, "\tPage\n");
  return tsv;
}

// Tells "auto" that the device starts at once, and does each stage far faster than the CPU.
DeviceProfile glowing_record() {
  DeviceProfile record{first_device().identity};
  record.stages.fill({.correct = true, .size = 1, .cpu_seconds = 1});
  return record;
}

void store(const DeviceProfile& record) {
  ck_assert(!store_profile(engine_on(cpu).host(), record).empty());
}

std::string warning_of(const EngineCore& engine) {
  const char* const warning = engine.accelerator()->warning();
  return warning != nullptr ? warning : "";
}

}  // namespace

TEST(a_named_device_runs_every_stage_with_the_same_result) {
  const EmptyCache cache;
  first_device();
  const Image image = book(4);
  for (const int threads : {1, 3}) {
    const EngineCore engine = engine_on(named, threads);
    interposer().launches_of.clear();
    const Output output = read_all(engine, image, 4);
    ASSERT_TEXT(output.tsv, expected_for(image));
    ck_assert_int_gt(output.pages_timed_on_device, 0);
    ck_assert_uint_eq(interposer().launches_of.size(),
                      10);  // Every kernel but that for 1-bit pages.
    if (threads == 1)
      ck_assert_int_lt(interposer().launches_of["rank"], 4);  // Pages share a batch.
  }
}

TEST(with_no_platform_auto_is_silent_and_a_name_is_an_error) {
  const EmptyCache cache;
  setenv("OCL_ICD_VENDORS", cache.path().c_str(), 1);
  if (!find_devices().empty()) skip("this loader's platforms cannot be hidden");
  interposer().calls = 0;
  const Image image = book(2);
  const EngineCore engine = engine_on(impatient);
  ASSERT_TEXT(read_all(engine, image).tsv, expected_for(image));
  ck_assert_int_gt(interposer().calls, 0);
  ASSERT_TEXT(warning_of(engine), "");
  const Error error = error_of([] { engine_on(named); });
  ck_assert(error.status() == Status::device);
  ASSERT_CONTAINS(error.what(), "no OpenCL device was found");
}

TEST(auto_calls_no_driver_for_one_page_or_a_short_job) {
  const EmptyCache cache;
  interposer().poses_as_gpu = true;
  read_all(engine_on(automatic), book(3));
  read_all(engine_on(impatient), book(1));
  ck_assert_int_eq(interposer().calls, 0);

  DeviceProfile record = glowing_record();
  store(record);
  interposer().calls = 0;
  read_all(engine_on(impatient), book(1));
  ck_assert_int_eq(interposer().calls, 0);

  record.start_seconds = 1e30;
  store(record);
  read_all(engine_on(automatic), book(3));
  ck_assert_int_eq(interposer().calls, 0);
}

TEST(auto_does_not_profile_a_cpu) {
  const EmptyCache cache;
  read_all(engine_on(impatient), book(2));
  ck_assert_int_gt(interposer().calls_of["clGetPlatformIDs"], 0);
  ck_assert_int_eq(interposer().calls_of["clCreateContext"], 0);
}

TEST(a_multi_page_tiff_is_read_whole_on_the_run_that_profiles) {
  const EmptyCache cache;
  interposer().poses_as_gpu = true;
  const std::string identity = first_device().identity;
  const Image image = book(6);
  const EngineCore engine = engine_on(impatient, 2);
  ASSERT_TEXT(read_all(engine, image, 2).tsv, expected_for(image));
  ASSERT_TEXT(warning_of(engine), "");

  std::vector<DeviceProfile> records = load_profiles(engine.host());
  const auto record = std::ranges::find(records, identity, &DeviceProfile::identity);
  ck_assert(record != records.end());
  for (const StageProfile& stage : record->stages) ck_assert(stage.correct && stage.size > 1);

  record->start_seconds = 1e30;
  store(*record);
  interposer().launches_of.clear();
  read_all(engine_on(impatient), image);
  ck_assert(interposer().launches_of.empty());  // It is not profiled twice.
}

TEST(auto_uses_a_device_only_where_it_is_correct_and_faster) {
  const EmptyCache cache;
  DeviceProfile record = glowing_record();
  const auto stage = [&](DeviceStage which) -> StageProfile& {
    return record.stages[size_t(which)];
  };
  stage(DeviceStage::grey).correct = false;
  stage(DeviceStage::cells).device_seconds = 2;
  stage(DeviceStage::rules).device_seconds = 0.6;  // Faster than one thread, but not than two.
  stage(DeviceStage::histogram).least_seconds = 1e30;
  store(record);

  const Image image = book(2);
  const EngineCore engine = engine_on(automatic, 2);
  ck_assert_int_eq(read_all(engine, image).pages_timed_on_device, 1);
  interposer().launches_of.clear();
  ASSERT_TEXT(read_all(engine, image).tsv, expected_for(image));
  std::string kernels;
  for (const auto& [name, count] : interposer().launches_of) kernels += name + ' ';
  ASSERT_TEXT(kernels, "along_lines classify convolve down_columns rank threshold ");
}

LOOP_TEST(a_device_that_is_wrong_or_cannot_run_is_not_used, 2) {
  const EmptyCache cache;
  store(glowing_record());
  (_i == 0 ? interposer().corrupts_results : interposer().kernels_fail) = true;
  const char* const cause = _i == 0 ? "is not the CPU's" : "too little memory";
  const Image image = book(2);
  const EngineCore engine = engine_on(automatic);
  ASSERT_TEXT(read_all(engine, image).tsv, expected_for(image));
  ASSERT_CONTAINS(warning_of(engine), cause);
  ASSERT_CONTAINS(error_of([] { engine_on(named); }).what(), cause);
}

TEST(a_gpu_that_fails_while_it_is_profiled_gets_no_record) {
  const EmptyCache cache;
  first_device();
  interposer().poses_as_gpu = interposer().kernels_fail = true;
  const Image image = book(3);
  const EngineCore engine = engine_on(impatient);
  ASSERT_TEXT(read_all(engine, image).tsv, expected_for(image));
  ASSERT_CONTAINS(warning_of(engine), "cannot run a kernel");
  ck_assert(load_profiles(engine.host()).empty());
  const Profile::Row row = profile_devices(engine.host()).rows.at(0);
  ck_assert(row.verdict == Profile::Verdict::failed);
  ASSERT_CONTAINS(row.problem, "cannot run a kernel");
}

TEST(a_profile_shows_each_wrong_stage) {
  const EmptyCache cache;
  first_device();
  const Synthetic model;
  const Network network(model.weights, kernels_for(best_isa()));
  interposer().corrupts_results = true;
  const Profile profile = profile_devices({{{&model.weights, &network}}, kernels_for(best_isa())});
  ck_assert_uint_ge(profile.rows.size(), stage_names.size());
  for (const Profile::Row& row : profile.rows) {
    ck_assert_msg(row.verdict == Profile::Verdict::wrong, "%s passes", row.stage);
  }
}

TEST(auto_survives_an_error_at_each_call) {
  const EmptyCache cache;
  store(glowing_record());
  const Image image = book(2);
  const std::string expected = expected_for(image);
  int warnings = 0;
  engine_on(named);  // Fills the cache.
  const std::string functions = fail_each_call([&] {
    const EngineCore engine = engine_on(automatic);
    ASSERT_TEXT(read_all(engine, image).tsv, expected);
    warnings += int(warning_of(engine).starts_with("opencl:0 ("));
  });
  ck_assert_int_gt(warnings, 100);
  ASSERT_TEXT(functions,
              "clBuildProgram clCreateBuffer clCreateCommandQueue clCreateContext clCreateKernel "
              "clCreateProgramWithBinary clEnqueueNDRangeKernel clEnqueueReadBuffer "
              "clEnqueueWriteBuffer clFlush clGetDeviceIDs clGetDeviceInfo clGetEventInfo "
              "clGetKernelWorkGroupInfo clGetPlatformIDs clGetPlatformInfo clSetKernelArg ");
}

TEST(a_named_device_fails_only_the_page_at_an_error_in_each_call) {
  const EmptyCache cache;
  first_device();
  const Image image = book(1);
  const std::string expected = expected_for(image);
  const EngineCore engine = engine_on(named);
  read_all(engine, book(3));  // Each queue takes memory when it is first used, and keeps it.
  int errors = 0;
  fail_each_call([&] {
    try {
      ASSERT_TEXT(read_all(engine, image).tsv, expected);
    } catch (const Error& error) {
      ck_assert(error.status() == Status::device);
      ASSERT_CONTAINS(error.what(), "book.tif: opencl:0 (");
      ++errors;
    }
  });
  ck_assert_int_gt(errors, 100);
}
