#include "cli/recto/batch.hpp"

#include <cerrno>
#include <filesystem>
#include <optional>
#include <utility>

#include "cli/common/console.hpp"
#include "cli/common/interruption.hpp"
#include "cli/common/limits.hpp"
#include "cli/common/page_queue.hpp"
#include "cli/common/signature.hpp"
#include "cli/common/text.hpp"
#include "cli/input/input.hpp"
#include "cli/recto/report.hpp"

namespace recto::cli {
namespace {

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  errno = error.value();
  if (error) throw_system_error(folder.string(), "make the folder");
}

// The queue_*() methods run ahead of the reading. The others run later, in order, as the queue's
// actions, and the members below `queue_` describe the document that is then being written.
class Batch {
 public:
  Batch(Settings& settings, const Engine& engine, Report& report)
      : settings_(settings),
        report_(report),
        max_pages_(engine.limit(RECTO_LIMIT_PAGES)),
        queue_(engine, settings.read) {}

  void run(const Plan& plan) {
    for (const Task& task : plan.tasks) {
      queue_.then([this, &task] { begin(task); });
      for (const std::string& path : task.inputs) {
        if (abandoned_ != &task) queue_input(task, path);
        queue_.then([this, &task, &path] { end_input(task, &path == &task.inputs.back()); });
      }
    }
    queue_.drain();
  }

 private:
  template <typename Step>
  std::optional<std::string> failure_of(Step step) {
    try {
      step();
      return std::nullopt;
    } catch (const Error& error) {
      if (error.status() == RECTO_ERR_CANCELLED) throw;
      check_interruption();
      return message_of(error, &LimitName::option);
    }
  }

  void queue_failure(const std::string& message) {
    queue_.then([this, message] { fail(message, 0); });
  }

  void queue_gap(size_t pages) {
    queue_.then([this, pages] {
      pages_left_out_ = true;
      skip(pages);
    });
  }

  void queue_input(const Task& task, const std::string& path) {
    std::optional<Image> input;
    if (const auto failure = failure_of([&] { input = open_input(path, settings_.password); })) {
      return queue_failure(*failure);
    }
    const size_t count = input->page_count();
    size_t next = 0;
    for (size_t index = 0; index < count && abandoned_ != &task; ++index) {
      if (!settings_.pages.contains(index)) continue;
      if (index > next) queue_gap(index - next);
      queue_page(task, *input, input_name(path), index);
      next = index + 1;
      if (int64_t(count) > max_pages_) break;  // Each page would give the same error.
    }
    if (next > 0 && next < count) queue_gap(0);  // The next input's numbers follow on.
    if (next > 0 || abandoned_ == &task) return;
    queue_failure(input_name(path) + ": it has only " + counted(count, "page") +
                  "; choose others with --pages");
  }

  void queue_page(const Task& task, const Image& input, const std::string& file, size_t index) {
    const std::string name = page_name(file, index, input.page_count());
    const double part = double(index + 1) / double(input.page_count());
    queue_.read(
        input, index,
        [this, &task, image = input, name, part](const Page& page) {
          if (task.targets[0].path == "-") report_.hide_progress();
          write(task, [&] { document_->add(page, image); });
          report_.page_read(page, name, part);
          // A damaged page is written, but counts as a failure.
          for (const Warning& warning : page.warnings()) {
            if (warning.kind != RECTO_WARNING_DAMAGED_IMAGE) continue;
            fail(name + ": " + std::string(warning.message), 0);
          }
        },
        [this](const Error& error) { fail(message_of(error, &LimitName::option), 1); });
  }

  // Runs `step`, unless the document was abandoned. If it fails, abandons the document.
  template <typename Step>
  void write(const Task& task, Step step) {
    if (abandoned_ == &task) return;
    const double start = report_.seconds();
    if (const auto failure = failure_of(step)) {
      document_.reset();
      abandoned_ = &task;
      fail(*failure, 0);
    }
    report_.add_time("output", report_.seconds() - start);
  }

  void begin(const Task& task) {
    complete_ = true;
    pages_left_out_ = false;
    write(task, [&] {
      if (!settings_.output_folder.empty()) {
        make_folder(std::filesystem::path(task.targets[0].path).parent_path());
      }
      for (const Target& target : task.targets) {
        if (settings_.force || target.path == "-") continue;
        check_replaceable(target.path, "choose another output, or add --force");
      }
      settings_.writer.comment(task.signature);
      document_.emplace(task.targets, settings_.writer, Document::Sync::to_disk);
    });
  }

  void skip(size_t pages) {
    if (document_) document_->skip(pages);
  }

  void fail(const std::string& message, size_t pages) {
    report_.error(message);
    skip(pages);
    input_failed_ = true;
    complete_ = false;
  }

  void end_input(const Task& task, bool is_last) {
    if (is_last) {
      write(task, [&] { commit(task); });
      document_.reset();
    }
    report_.input_ended(std::exchange(input_failed_, false) || abandoned_ == &task);
  }

  void commit(const Task& task) {
    if (document_->empty()) return;
    const bool resumable = settings_.resume || !settings_.output_folder.empty();
    const std::string note =
        task.note + (resumable && pages_left_out_ ? settings_.pages.text() : "");
    document_->commit(
        complete_ ? note : incomplete_note,
        [&](const std::string& path, std::string_view warning) { report_.warning(path, warning); });
  }

  Settings& settings_;
  Report& report_;
  int64_t max_pages_;
  PageQueue queue_;
  std::optional<Document> document_;
  const Task* abandoned_ = nullptr;  // The last task whose files could not be written.
  bool complete_ = true;
  bool pages_left_out_ = false;  // By --pages.
  bool input_failed_ = false;
};

}  // namespace

bool run_batch(const Plan& plan, Settings& settings) {
  Report report(settings, plan);
  if (!plan.tasks.empty()) {
    const Engine engine(settings.engine);
    report.add_time("models", report.seconds());
    for (const std::string& warning : engine.warnings()) report.warning("", warning);
    if (!settings.output_folder.empty()) make_folder(settings.output_folder);
    Batch(settings, engine, report).run(plan);
    if (!engine.device_warning().empty()) report.warning("--device auto", engine.device_warning());
  }
  return report.finish();
}

}  // namespace recto::cli
