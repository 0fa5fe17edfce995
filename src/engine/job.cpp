#include "engine/job.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <span>
#include <utility>

#include "engine/engine.hpp"
#include "engine/load_page.hpp"
#include "engine/progress.hpp"
#include "engine/read_pages.hpp"

namespace recto {
namespace {

// It takes many crops of a line or two to fill the network's batches.
constexpr size_t most_pages_in_a_group = 16;
constexpr int64_t pixels_in_a_full_group = 1 << 19;
// A device needs the lines of several whole pages.
constexpr int64_t pixels_in_a_group_for_a_device = 1 << 25;

// The caller refills the queue only between pages of its own, and the other threads need work
// meanwhile.
constexpr size_t queued_pages_a_thread = 4;

void append(PageOutcome& whole, const PageOutcome& part) {
  if (!whole.failure) whole.failure = part.failure;
  const auto extend = [](auto& items, const auto& more) {
    items.insert(items.end(), more.begin(), more.end());
  };
  extend(whole.page.blocks, part.page.blocks);
  extend(whole.page.rejected_lines, part.page.rejected_lines);
  extend(whole.page.warnings, part.page.warnings);
  extend(whole.page.times, part.page.times);
}

std::vector<PageOutcome> read_regions(const EngineCore& engine, std::span<const PageTask> tasks,
                                      const JobOptions& options) {
  ReadOptions read = options.read;
  if (!options.regions.empty()) read.region = options.regions.front();
  std::vector<PageOutcome> outcomes = read_pages(engine, tasks, read);
  for (size_t region = 1; region < options.regions.size(); ++region) {
    read.region = options.regions[region];
    const std::vector<PageOutcome> parts = read_pages(engine, tasks, read);
    for (size_t i = 0; i < parts.size(); ++i) append(outcomes[i], parts[i]);
  }
  return outcomes;
}

}  // namespace

Deadline JobOptions::deadline(const std::atomic<bool>* abandoned) const {
  if (timeout.count() == 0) return {cancelled.get(), std::nullopt, abandoned};
  return {cancelled.get(), Deadline::Clock::now() + timeout, abandoned};
}

int checked_page(const Image& image, size_t index) {
  if (index >= size_t(image.page_count())) {
    throw Error(Status::argument, "there is no page " + std::to_string(index + 1),
                "the last is " + std::to_string(image.page_count()))
        .in_file(image.name());
  }
  return int(index);
}

Error on_page(const Error& error, const Image& image, int index) {
  return error.in_file(image.name(), image.page_number(index));
}

struct Job::Entry {
  Entry(Image source, int page) : image(std::move(source)), index(page) {}

  const Image image;
  const int index;
  Deadline deadline;
  std::optional<Progress> progress;
  LoadedPage loaded;
  int64_t load_nanoseconds = 0;
  PageOutcome outcome;
  std::atomic<bool> done = false;
};

Job::Job(const EngineCore& engine, JobOptions options)
    : engine_(engine),
      options_(std::move(options)),
      capacity_(most_pages_in_a_group + queued_pages_a_thread * (engine.pool().size() - 1)),
      backlog_(engine.pool()) {}

Job::~Job() { abandoned_ = true; }

size_t Job::pending() const {
  const std::lock_guard lock(mutex_);
  return pending_.size();
}

size_t Job::unstarted() const {
  const std::lock_guard lock(mutex_);
  return unstarted_.size();
}

void Job::add(const Image& image, size_t index) {
  const auto entry = std::make_shared<Entry>(image, checked_page(image, index));
  const std::lock_guard lock(mutex_);
  if (pending_.size() == capacity_) {
    throw Error(Status::argument, "the job is full", "take a page before adding another");
  }
  if (options_.progress) {
    entry->progress.emplace(
        [this, page = added_](int percent) { options_.progress(page, percent); },
        std::max(int(options_.regions.size()), 1));
  }
  // In this order, running out of memory leaves at worst a task with nothing to do.
  backlog_.post([this] { read_a_group(); });
  unstarted_.push_back(entry);
  try {
    pending_.push_back(entry);
  } catch (...) {
    unstarted_.pop_back();
    throw;
  }
  ++added_;
}

FinishedPage Job::take() {
  std::shared_ptr<Entry> entry;
  {
    const std::lock_guard lock(mutex_);
    if (pending_.empty()) throw Error(Status::argument, "the job has no page", "add one first");
    entry = std::move(pending_.front());
    pending_.pop_front();
  }
  backlog_.help_until([&] { return entry->done.load(); });
  try {
    if (entry->outcome.failure) std::rethrow_exception(entry->outcome.failure);
  } catch (const Error& error) {
    throw on_page(error, entry->image, entry->index);
  } catch (const std::bad_alloc&) {
    const Error error(Status::no_memory, "out of memory", "use fewer threads or a smaller image");
    throw on_page(error, entry->image, entry->index);
  }
  Page& page = entry->outcome.page;
  page.times.insert(page.times.begin(), {"load", entry->load_nanoseconds});
  return {std::move(page), entry->image.name(), entry->index};
}

// Null if there is none, or if the caller has its share and the rest are for other threads.
std::shared_ptr<Job::Entry> Job::start_next(size_t started_already) {
  const std::lock_guard lock(mutex_);
  if (unstarted_.size() <= started_already * (engine_.pool().size() - 1)) return nullptr;
  std::shared_ptr<Entry> entry = std::move(unstarted_.front());
  unstarted_.pop_front();
  return entry;
}

void Job::decode(Entry& entry) const noexcept {
  // Before the page's time starts, since a device may be started now.
  if (Accelerator* const accelerator = engine_.accelerator()) accelerator->page_begins(unstarted());
  const auto start = Deadline::Clock::now();
  entry.deadline = options_.deadline(&abandoned_);
  try {
    if (entry.progress) entry.progress->reach(0);
    entry.deadline.check();
    entry.loaded = load_page(engine_, entry.image, entry.index, options_.force_ocr,
                             options_.regions, entry.deadline);
    if (entry.progress) entry.progress->reach(Progress::decoded);
  } catch (...) {
    entry.outcome.failure = std::current_exception();
  }
  entry.load_nanoseconds = std::chrono::nanoseconds(Deadline::Clock::now() - start).count();
}

void Job::read(Group group) const noexcept {
  try {
    std::vector<PageTask> tasks;
    for (const auto& entry : group) {
      tasks.push_back({&entry->loaded.raster, entry->deadline,
                       entry->progress ? &*entry->progress : nullptr, entry->loaded.own_lines});
    }
    std::vector<PageOutcome> outcomes;
    // As one loop, so that OpenMP forms its team once and not for each stage.
    engine_.pool().for_each(1, [&](size_t) { outcomes = read_regions(engine_, tasks, options_); });
    for (size_t i = 0; i < group.size(); ++i) {
      group[i]->outcome = std::move(outcomes[i]);
      Page& page = group[i]->outcome.page;
      page.to_user_space = group[i]->loaded.to_user_space;
      page.ignored_own_text = options_.force_ocr;
      page.regions = options_.regions;
    }
  } catch (...) {
    for (const auto& entry : group) entry->outcome.failure = std::current_exception();
  }
}

void Job::read_a_group() noexcept {
  // A page with a time limit must not be charged for the others of a group.
  const size_t most = options_.timeout.count() > 0 ? 1 : most_pages_in_a_group;
  std::array<std::shared_ptr<Entry>, most_pages_in_a_group> group;
  size_t size = 0;
  int64_t pixels = 0;
  const bool for_device = engine_.accelerator() != nullptr && engine_.accelerator()->has_network();
  const int64_t full = for_device ? pixels_in_a_group_for_a_device : pixels_in_a_full_group;
  while (size < most && pixels < full) {
    std::shared_ptr<Entry> entry = start_next(size);
    if (!entry) break;
    decode(*entry);
    if (entry->outcome.failure) {
      entry->done = true;
      break;
    }
    pixels += entry->loaded.raster.luma.box().area();
    group[size++] = std::move(entry);
  }
  if (size > 0) read({group.data(), size});
  for (size_t i = 0; i < size; ++i) {
    group[i]->loaded = {};
    group[i]->done = true;
  }
}

}  // namespace recto
