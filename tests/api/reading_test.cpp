#include <algorithm>
#include <ranges>

#include "api/public.hpp"

static_assert(std::ranges::forward_range<cxx::Nodes> && std::ranges::sized_range<cxx::Nodes>);

TEST(the_header_and_the_library_agree_on_the_version) {
  ASSERT_TEXT(cxx::version(), std::to_string(RECTO_VERSION_MAJOR) + '.' +
                                  std::to_string(RECTO_VERSION_MINOR) + '.' +
                                  std::to_string(RECTO_VERSION_PATCH));
}

TEST(the_environment_caps_the_instruction_set) {
  setenv("RECTO_ISA", "scalar", 1);
  ASSERT_TEXT(cxx::isa_in_use(), "scalar");
  ASSERT_TEXT(cxx::isas().front(), "scalar");
  setenv("RECTO_ISA", "mmx", 1);
  ck_assert_ptr_null(recto_isa_in_use());
  ck_assert_int_eq(status_of([] { cxx::Engine(); }), RECTO_ERR_ARGUMENT);
}

TEST(a_page_outlives_its_engine_and_its_image) {
  const cxx::Page page = english().read(image_of_text("Quiet harbour\nat dawn"));
  ASSERT_TEXT(page.text(), "Quiet harbour\nat dawn\n");
  const cxx::Nodes words = page.root().words();
  ck_assert_int_eq(std::ranges::count_if(words, [](cxx::Node w) { return w.confidence() > 80; }),
                   4);
  ASSERT_TEXT(words[1].language(), "eng");
  ck_assert_uint_eq(words[1].characters().size(), 7);
  ck_assert_int_eq(page.resolution().y, 300);
  ck_assert_int_eq(page.rotation(), 0);
  ck_assert(page.warnings().empty() && !page.stage_times().empty());
}

TEST(a_survey_finds_the_turn_and_the_script) {
  recto::test::Canvas canvas(900, 900);
  canvas.rotate(180);
  canvas.text(
      "The ferry leaves the northern pier\nevery morning before the market opens\n"
      "and returns with the evening letters.",
      {80, 300});
  const recto::Raster raster = canvas.raster();
  const cxx::Survey survey = english().survey(image_of(raster));
  ck_assert(survey.rotation() == 180 && survey.rotation_confidence() > 12);
  ASSERT_TEXT(survey.script(), "Latin");
  ASSERT_TEXT(survey.language(), "auto");
  const cxx::Engine named(cxx::EngineOptions().languages("eng"));
  const cxx::Survey in_english = named.survey(image_of(raster));
  ASSERT_TEXT(in_english.language(), "eng");
  const cxx::Survey quick = english().survey(image_of(raster), 0, RECTO_SURVEY_SKEW);
  ck_assert(quick.line_count() == 3 && quick.script().empty());
}

TEST(an_engine_lists_the_hints_that_it_cannot_spell) {
  ck_assert(english().warnings().empty());
  cxx::EngineOptions options;
  options.languages("tesseract/eng");
  options.add_hint(RECTO_USER_WORD, "harbour").add_hint(RECTO_USER_WORD, "Łukasz");
  const cxx::Engine engine(options.add_hint(RECTO_USER_PATTERN, "\\d\x1B"));
  ck_assert_uint_eq(engine.warnings().size(), 2);
  ASSERT_TEXT(engine.warnings()[0],
              "'Łukasz' is skipped, since the model lacks 'Ł' (U+0141); add a language that can "
              "spell it, or remove the entry");
  ASSERT_CONTAINS(engine.warnings()[1], "'\\d ' is skipped, since the model lacks U+001B;");
  ck_assert_ptr_null(recto_engine_warning(engine.get(), 2));
}

TEST(rows_may_run_bottom_up) {
  const recto::Raster raster = recto::test::canvas_around("upright words", 20).raster();
  const recto::Plane& grey = raster.luma;
  std::vector<uint8_t> rgb;
  for (int y = grey.height() - 1; y >= 0; --y) {
    for (int x = 0; x < grey.width(); ++x) rgb.insert(rgb.end(), 3, grey.row(y)[x]);
  }
  const ptrdiff_t stride = grey.width() * 3;
  const cxx::Image image = cxx::Image::from_pixels(&rgb[rgb.size() - stride], grey.width(),
                                                   grey.height(), -stride, RECTO_PIXELS_RGB);
  ASSERT_TEXT(english().read(image).text(), "upright words\n");
}

TEST(cancelling_stops_only_the_reads_that_were_given_the_switch) {
  const cxx::Engine engine = english();
  const cxx::Image image = image_of_text("harbour");
  cxx::ReadOptions options;
  {
    cxx::Cancel cancel;
    options.cancel(cancel);
    ASSERT_TEXT(engine.read(image, 0, options).text(), "harbour\n");
    cancel.request();
  }
  ck_assert_int_eq(status_of([&] { (void)engine.read(image, 0, options); }), RECTO_ERR_CANCELLED);
  ASSERT_TEXT(engine.read(image).text(), "harbour\n");
}

TEST(each_kind_of_failure_has_its_status) {
  const cxx::Engine engine = english();
  const cxx::Image image = image_of_text("harbour");
  ck_assert_int_eq(status_of([] { cxx::Image::open("/no/such/file"); }), RECTO_ERR_IO);
  ck_assert_int_eq(status_of([] { cxx::Image::from_memory("words", 5); }), RECTO_ERR_BAD_IMAGE);
  ck_assert_int_eq(status_of([] { cxx::Engine(cxx::EngineOptions().languages("xyz")); }),
                   RECTO_ERR_NO_MODEL);
  ck_assert_int_eq(status_of([&] { (void)engine.read(image, 1); }), RECTO_ERR_ARGUMENT);
  const cxx::Engine strict(cxx::EngineOptions().limit(RECTO_LIMIT_PAGE_PIXELS, 100));
  ck_assert_int_eq(status_of([&] { (void)strict.read(image); }), RECTO_ERR_LIMIT);
}

template <typename Action>
static cxx::Error public_error_of(const Action& action) {
  try {
    action();
  } catch (const cxx::Error& error) {
    return error;
  }
  return {RECTO_OK, "nothing was thrown"};
}

TEST(an_error_gives_its_parts) {
  const std::string pages = "P5 1 1 255\nxP5 20 10 255\n" + std::string(200, 'x');
  const cxx::Image image = cxx::Image::from_memory(pages.data(), pages.size(), "book.pgm");
  recto::test::installed_model_path("eng");
  const cxx::Engine strict(cxx::EngineOptions().limit(RECTO_LIMIT_PAGE_PIXELS, 100));
  const cxx::Error large = public_error_of([&] { (void)strict.read(image, 1); });
  ASSERT_TEXT(large.file(), "book.pgm");
  ck_assert_int_eq(large.page(), 2);
  const auto excess = large.excess().value_or(cxx::Error::Excess{RECTO_LIMIT_PAGES, 0});
  ck_assert_int_eq(excess.limit, RECTO_LIMIT_PAGE_PIXELS);
  ck_assert_int_eq(excess.need, 200);
  ck_assert(std::string_view(large.what()).ends_with("raise RECTO_LIMIT_PAGE_PIXELS"));
  ck_assert(large.describe("--size").starts_with("book.pgm, page 2: "));
  ck_assert(large.describe("--size").ends_with("raise --size"));

  const cxx::Error text = public_error_of([] { cxx::text_lines("a\r\n\xE9", "list"); });
  ASSERT_TEXT(text.file(), "list");
  ck_assert_int_eq(text.line(), 2);
  ck_assert(text.page() == 0 && !text.excess());
  ASSERT_TEXT(text.describe("--size"), text.what());
}

TEST(every_status_has_a_message) {
  ASSERT_TEXT(recto_status_message(RECTO_ERR_PASSWORD), "a password is needed");
  ASSERT_TEXT(recto_status_message(recto_status(RECTO_ERR_PASSWORD + 1)), "unknown status");
}

TEST(a_description_is_cut_to_its_buffer) {
  recto_image* image = nullptr;
  recto_error* error = nullptr;
  recto_image_open("/no/such/file", &image, &error);
  char start[4];
  ck_assert_uint_eq(recto_error_describe(error, "x", start, sizeof start),
                    std::string_view(recto_error_message(error)).size());
  ASSERT_TEXT(start, "/no");
  recto_error_free(error);
}

TEST(a_failure_clears_the_result_and_success_clears_the_error) {
  int anything = 0;
  auto* image = reinterpret_cast<recto_image*>(&anything);
  recto_error* error = nullptr;
  ck_assert_int_eq(recto_image_open("/no/such\nfile", &image, &error), RECTO_ERR_IO);
  ck_assert_ptr_null(image);
  ck_assert_int_eq(recto_error_status(error), RECTO_ERR_IO);
  ASSERT_CONTAINS(recto_error_message(error), "/no/such?file: ");
  recto_error_free(error);

  const uint8_t pixel = 0;
  ck_assert_int_eq(recto_image_from_pixels(&pixel, 1, 1, 1, RECTO_PIXELS_GREY, 0, &image, &error),
                   RECTO_OK);
  ck_assert_ptr_null(error);
  recto_image_free(image);
}

TEST(null_and_nonsense_are_refused) {
  recto_page* page = nullptr;
  recto_image* image = nullptr;
  recto_job* job = nullptr;
  const cxx::EngineOptions engine;
  const cxx::ReadOptions read;
  const recto_box backwards{9, 9, 1, 1};
  for (const recto_status status : {
           recto_engine_new(nullptr, nullptr, nullptr),
           recto_read(nullptr, nullptr, 0, nullptr, &page, nullptr),
           recto_image_open(nullptr, &image, nullptr),
           recto_image_from_memory(nullptr, 9, nullptr, &image, nullptr),
           recto_image_from_pixels(&page, 8, 1, 4, RECTO_PIXELS_GREY, 0, &image, nullptr),
           recto_image_from_pixels(&page, 1, 1, 1, recto_pixel_format(7), 0, &image, nullptr),
           recto_job_new(nullptr, nullptr, &job, nullptr),
           recto_job_take(nullptr, &page, nullptr),
           recto_writer_finish(nullptr, nullptr),
           recto_engine_options_set_languages(nullptr, "eng"),
           recto_engine_options_set_languages(engine.get(), nullptr),
           recto_engine_options_set_threads(engine.get(), -1),
           recto_engine_options_set_limit(engine.get(), RECTO_LIMIT_PAGE_PIXELS, 0),
           recto_read_options_set_effort(read.get(), recto_effort(3)),
           recto_read_options_set_region(read.get(), &backwards),
           recto_read_options_set_timeout(read.get(), -1),
       }) {
    ck_assert_int_eq(status, RECTO_ERR_ARGUMENT);
  }
  ck_assert_ptr_null(recto_node_at(recto_page_root(nullptr), RECTO_LEVEL_WORD, 0));
  ck_assert_ptr_null(recto_page_warning_message(nullptr, 0));
  ck_assert_ptr_null(recto_format_name(recto_format_count()));
  ck_assert_ptr_null(recto_isa_name(recto_isa_count()));
}

TEST(a_writer_hands_out_each_byte_once) {
  const cxx::Page page = english().read(image_of_text("harbour"));
  cxx::Writer writer("txt", cxx::WriterOptions().page_separator("--\n"));
  writer.add(page);
  ASSERT_TEXT(writer.take(), "harbour\n");
  ASSERT_TEXT(writer.take(), "");
  writer.add(page);
  writer.finish();
  ASSERT_TEXT(writer.take(), "--\nharbour\n");
  ck_assert_int_eq(status_of([&] { writer.add(page); }), RECTO_ERR_ARGUMENT);
  ck_assert_int_eq(status_of([] { cxx::Writer("docx"); }), RECTO_ERR_ARGUMENT);
}

TEST(a_pdf_needs_its_image_and_survives_being_refused) {
  const cxx::Image image = image_of_text("harbour");
  const cxx::Page page = english().read(image);
  cxx::Writer writer("pdf");
  ck_assert_int_eq(status_of([&] { writer.add(page); }), RECTO_ERR_ARGUMENT);
  writer.add(page, image);
  writer.finish();
  const std::string_view pdf = writer.take();
  ck_assert(pdf.starts_with("%PDF-") && pdf.ends_with("%%EOF\n"));
}

TEST(a_writer_of_page_xml_takes_one_page) {
  const cxx::Page page = english().read(image_of_text("harbour"));
  cxx::Writer writer("page");
  writer.add(page);
  ck_assert_int_eq(status_of([&] { writer.add(page); }), RECTO_ERR_ARGUMENT);
  writer.finish();
  ck_assert(writer.take().ends_with("</Page>\n</PcGts>\n"));
}

TEST(a_pdf_that_gains_text_goes_to_the_output_function_and_fails_with_it) {
  const cxx::Image scan = image_of_text("harbour");
  cxx::Writer first("pdf");
  first.add(english().read(scan), scan);
  first.finish();
  const std::string file(first.take());
  const cxx::Image pdf = cxx::Image::from_memory(file.data(), file.size());
  const cxx::Page page = english().read(pdf);

  std::string received;
  cxx::Writer writer("pdf");
  writer.write_to([&](std::string_view bytes) { received += bytes; });
  writer.add(page, pdf);
  writer.finish();
  ck_assert(writer.take().empty() && received.ends_with("%%EOF\n"));
  ASSERT_CONTAINS(received.substr(received.find("/RectoText")), "/RectoText0 ");

  cxx::Writer failing("pdf");
  failing.write_to([](std::string_view) { throw cxx::Error(RECTO_ERR_LIMIT, "the disk is full"); });
  failing.add(page, pdf);
  ck_assert_int_eq(status_of([&] { failing.finish(); }), RECTO_ERR_LIMIT);
}
