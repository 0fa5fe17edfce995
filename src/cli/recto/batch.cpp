#include "cli/recto/batch.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <filesystem>

#include "cli/common/limits.hpp"
#include "cli/common/program.hpp"
#include "cli/common/status_line.hpp"
#include "cli/common/text.hpp"
#include "cli/input/pages.hpp"

namespace recto::cli {
namespace {

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  errno = error.value();
  if (error) throw_system_error(folder.string(), "make the folder");
}

void print_time(const std::string& stage, double seconds) {
  const size_t width = 29 - std::min<size_t>(stage.size(), 29);
  write_line(STDERR_FILENO, stage + ' ' + right_aligned(fixed(seconds * 1000, 1) + " ms", width));
}

class Batch {
 public:
  Batch(const Plan& plan, Settings& settings)
      : plan_(plan), settings_(settings), progress_(!settings.quiet) {}

  bool run() {
    for (const std::string& problem : plan_.problems) fail(problem);
    if (!plan_.tasks.empty()) run_tasks();
    progress_.hide();
    if (errors_ > 0 ? inputs_ + plan_.already_done > 1 : is_resumable() && !settings_.quiet) {
      tell(summary());
    }
    if (settings_.timings) {
      for (const auto& [stage, time] : times_) print_time(stage, time);
      print_time("total, CPU", double(std::clock()) / CLOCKS_PER_SEC);
      print_time("total, elapsed", progress_.seconds());
    }
    return errors_ == 0;
  }

 private:
  void run_tasks() {
    const Engine engine(settings_.engine);
    add_time("models", progress_.seconds());
    for (const std::string& warning : engine.warnings()) warn("", warning);
    if (!settings_.output_folder.empty()) make_folder(settings_.output_folder);
    if (!settings_.picture_folder.empty()) make_folder(settings_.picture_folder);
    InputPages pages({.pages = settings_.pages,
                      .max_pages = engine.limit(RECTO_LIMIT_PAGES),
                      .password = settings_.password});
    for (const Task& task : plan_.tasks) {
      for (const std::string& path : task.inputs) pages.add(path);
      inputs_ += task.inputs.size();
    }
    PageReader reader(pages, engine, settings_.read);
    size_t first = 0;
    for (const Task& task : plan_.tasks) {
      try {
        inputs_done_ += write_document(task, reader, first);
      } catch (const Error& error) {
        check_interruption();
        fail(message_of(error, &LimitName::option));
      }
      reader.skip_to(first += task.inputs.size());
    }
    if (!engine.device_warning().empty()) warn("--device auto", engine.device_warning());
  }

  // Its inputs are the reader's from number `first` on. Returns how many had no fault.
  size_t write_document(const Task& task, PageReader& reader, size_t first) {
    if (!settings_.output_folder.empty()) {
      make_folder(std::filesystem::path(task.targets[0].path).parent_path());
    }
    for (const Target& target : task.targets) {
      if (settings_.force || target.path == "-") continue;
      check_replaceable(target.path, "choose another output, or add --force");
    }
    Document document(task.targets, settings_.writer.comment(task.signature),
                      Document::Sync::to_disk);
    size_t done = 0;
    bool pages_left_out = false;
    for (size_t input = first; input < first + task.inputs.size(); ++input) {
      const size_t errors_before = errors_;
      size_t next_index = 0;
      bool at_end = true;
      while (const std::optional<InputPage> page = reader.next(input + 1)) {
        pages_left_out |= page->index > next_index;
        document.skip(page->index - std::exchange(next_index, page->index + 1));
        if (task.targets[0].path == "-") progress_.hide();
        write_page(*page, document);
        at_end = !page->image || next_index == page->image->page_count();
      }
      pages_left_out |= !at_end;
      done += size_t(errors_ == errors_before);
    }
    if (document.empty()) return 0;
    const std::string pages = is_resumable() && pages_left_out ? settings_.pages.text() : "";
    const double start = progress_.seconds();
    document.commit(done == task.inputs.size() ? task.note + pages : incomplete_note,
                    [&](const std::string& path, std::string_view text) { warn(path, text); });
    add_time("output", progress_.seconds() - start);
    return done;
  }

  void write_page(const InputPage& page, Document& document) {
    if (page.error) {
      if (page.image) document.skip(1);
      return fail(message_of(*page.error, &LimitName::option));
    }
    for (const auto& [stage, time] : page.result->stage_times()) add_time(stage, time);
    const double start = progress_.seconds();
    std::vector<SavedFigure> figures;
    if (!settings_.picture_folder.empty()) {
      figures = save_figures(*page.result, *page.image, page.file, page.index + 1,
                             settings_.picture_folder);
    }
    document.add(*page.result, *page.image, figures);
    add_time("output", progress_.seconds() - start);
    ++pages_;
    for (const Warning& warning : page.result->warnings()) {
      if (warning.kind == RECTO_WARNING_DAMAGED_IMAGE) {  // It is written, but counts as a failure.
        fail(page.name() + ": " + std::string(warning.message));
      } else {
        warn(page.name(), warning.message);
      }
    }
    const double part = double(page.index + 1) / double(page.image->page_count());
    show_progress((double(page.input) + part) / double(inputs_));
  }

  void show_progress(double fraction) {
    if (fraction >= 1) return;
    progress_.update([&](size_t columns) {
      const double seconds = progress_.seconds();
      return with_bar(fraction,
                      std::to_string(int(fraction * 100)) + "%  " + counted(pages_, "page") + "  " +
                          fixed(double(pages_) / seconds, 1) + " pages/s  " +
                          clock_time(seconds * (1 - fraction) / fraction) + " left",
                      columns);
    });
  }

  void fail(const std::string& message) {
    progress_.hide();
    tell(message);
    ++errors_;
  }

  void warn(const std::string& name, std::string_view message) {
    if (settings_.quiet) return;
    progress_.hide();
    tell((name.empty() ? "" : name + ": ") + "warning: " + std::string(message));
  }

  void add_time(std::string_view stage, double seconds) {
    const auto known =
        std::ranges::find_if(times_, [&](const auto& t) { return t.first == stage; });
    (known != times_.end() ? *known : times_.emplace_back(stage, 0)).second += seconds;
  }

  [[nodiscard]] bool is_resumable() const {
    return settings_.resume || !settings_.output_folder.empty();
  }

  [[nodiscard]] std::string summary() const {
    std::string text = "read " + counted(pages_, "page") + " in " + fixed(progress_.seconds(), 1) +
                       " s; " + counted(inputs_done_, "file") + " done";
    if (plan_.already_done > 0) text += ", " + std::to_string(plan_.already_done) + " done earlier";
    if (inputs_ > inputs_done_) text += ", " + std::to_string(inputs_ - inputs_done_) + " failed";
    return text;
  }

  const Plan& plan_;
  Settings& settings_;
  StatusLine progress_;
  size_t inputs_ = 0;
  size_t inputs_done_ = 0;
  size_t pages_ = 0;
  size_t errors_ = 0;
  std::vector<std::pair<std::string, double>> times_;
};

}  // namespace

bool run_batch(const Plan& plan, Settings& settings) { return Batch(plan, settings).run(); }

}  // namespace recto::cli
