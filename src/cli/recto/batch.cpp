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

// The queue_*() methods run ahead of the reading. The rest are the queue's actions, and the
// members below `queue_` tell of the document that those have reached.
class Batch {
 public:
  Batch(const Settings& settings, const Engine& engine, Report& report)
      : settings_(settings),
        report_(report),
        most_pages_(engine.limit(RECTO_LIMIT_PAGES)),
        queue_(engine, settings.read) {}

  void run(const Plan& plan) {
    for (const Task& task : plan.tasks) {
      queue_.then([this, &task] { begin(task); });
      for (const std::string& path : task.inputs) {
        if (lost_ != &task) queue_input(task, path);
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

  void queue_failure(const std::string& message, size_t pages) {
    queue_.then([this, message, pages] { fail(message, pages); });
  }

  void queue_input(const Task& task, const std::string& path) {
    std::optional<Image> input;
    if (const auto failure = failure_of([&] { input = open_input(path, settings_.password); })) {
      return queue_failure(*failure, 0);
    }
    std::vector<size_t> wanted;
    for (size_t index = 0; index < input->page_count(); ++index) {
      if (!settings_.pages.contains(index)) continue;
      wanted.push_back(index);
      if (int64_t(input->page_count()) > most_pages_) break;  // Each would give the same error.
    }
    size_t next = 0;
    for (size_t nth = 0; nth < wanted.size() && lost_ != &task; ++nth) {
      const size_t index = wanted[nth];
      if (index > next) queue_.then([this, gap = index - next] { skip(gap); });
      queue_page(task, *input, input_name(path), index);
      next = index + 1;
    }
    if (!wanted.empty()) return;
    queue_failure(input_name(path) + ": it has only " + counted(input->page_count(), "page") +
                      "; choose others with --pages",
                  0);
  }

  void queue_page(const Task& task, const Image& input, const std::string& file, size_t index) {
    const std::string name = page_name(file, index, input.page_count());
    const double part = double(index + 1) / double(input.page_count());
    queue_.read(
        input, index,
        [this, &task, image = input, name, part](const Page& page) {
          if (task.targets[0].path == "-") report_.make_way();
          write(task, [&] { document_->add(page, image); });
          report_.page_read(page, name, part);
          // What could be read of it is delivered, but a script must not take that for the page.
          for (const Warning& warning : page.warnings()) {
            if (warning.kind != RECTO_WARNING_DAMAGED_IMAGE) continue;
            fail(name + ": " + std::string(warning.message), 0);
          }
        },
        [this](const Error& error) { fail(message_of(error, &LimitName::option), 1); });
  }

  // Does `step` unless the document is lost already, and gives it up if that fails.
  template <typename Step>
  void write(const Task& task, Step step) {
    if (lost_ == &task) return;
    const double start = report_.seconds();
    if (const auto failure = failure_of(step)) {
      document_.reset();
      lost_ = &task;
      fail(*failure, 0);
    }
    report_.add_time("output", report_.seconds() - start);
  }

  void begin(const Task& task) {
    whole_ = true;
    write(task, [&] {
      if (!settings_.output_folder.empty()) {
        make_folder(std::filesystem::path(task.targets[0].path).parent_path());
      }
      for (const Target& target : task.targets) {
        if (settings_.force || target.path == "-") continue;
        check_replaceable(target.path, "choose another output, or add --force");
      }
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
    whole_ = false;
  }

  void end_input(const Task& task, bool is_last) {
    if (is_last) {
      write(task, [&] { commit(); });
      document_.reset();
    }
    report_.input_ended(std::exchange(input_failed_, false) || lost_ == &task);
  }

  // The pages that could be read are delivered, but --resume must not take them for the whole.
  void commit() {
    if (document_->empty()) return;
    document_->commit(whole_, [&](const std::string& path, std::string_view warning) {
      report_.warning(path, warning);
    });
  }

  const Settings& settings_;
  Report& report_;
  int64_t most_pages_;
  PageQueue queue_;
  std::optional<Document> document_;
  const Task* lost_ = nullptr;  // The last task whose files could not be written.
  bool whole_ = true;
  bool input_failed_ = false;
};

}  // namespace

bool carry_out(const Plan& plan, const Settings& settings) {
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
