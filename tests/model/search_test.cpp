#include "model/search.hpp"

#include "base/text.hpp"
#include "model/language_codes.hpp"
#include "support/check.hpp"
#include "support/model_builder.hpp"
#include "support/scratch.hpp"

using namespace recto;
using namespace recto::test;

namespace {

struct Installation {
  Scratch scratch;
  ModelFolders folders{{scratch.path() + "/missing", scratch.path() + "/first"},
                       {scratch.path() + "/second"}};

  std::string add(const std::string& name, const std::string& config = "") {
    return scratch.write(name + ".traineddata", as_text(build_model_file({.config = config})));
  }

  [[nodiscard]] std::string loaded(const std::string& languages) const {
    std::vector<std::string> names;
    for (const NamedModel& model : load_languages(languages, folders, {}))
      names.push_back(model.name);
    return joined(names, " ");
  }
};

}  // namespace

TEST(folders_are_searched_from_the_most_particular) {
  setenv("TESSDATA_PREFIX", "/prefix", 1);
  setenv("XDG_DATA_HOME", "/data", 1);
  const std::vector<std::string> folders = model_folders("/given").all();
  ASSERT_TEXT(
      joined(std::span(folders).first(5), " "),
      "/given /prefix /prefix/tessdata /data/recto/tessdata /usr/share/tesseract-ocr/5/tessdata");
  unsetenv("TESSDATA_PREFIX");
  unsetenv("XDG_DATA_HOME");
  setenv("HOME", "/home/ann", 1);
  ASSERT_TEXT(model_folders("").own[0], "/home/ann/.local/share/recto/tessdata");
}

TEST(the_first_folder_that_has_a_model_wins) {
  Installation installation;
  const std::string first = installation.add("first/eng");
  installation.add("second/eng");
  const std::string latin = installation.add("second/script/Latin");
  const std::string greek = installation.add("second/Greek");
  ASSERT_TEXT(find_model("eng", installation.folders), first);
  ASSERT_TEXT(find_model("script/Latin", installation.folders), latin);
  ASSERT_TEXT(find_model("Latin", installation.folders), latin);
  ASSERT_TEXT(find_model("script/Greek", installation.folders), greek);
  ASSERT_TEXT(joined(model_files(installation.folders.all()), " "), "Greek eng script/Latin");
}

TEST(an_unknown_language_names_what_there_is_and_the_package) {
  Installation installation;
  installation.add("first/eng");
  const auto error = [&](const char* name) {
    return error_of([&] { (void)installation.loaded(name); });
  };
  ck_assert(error("chi_sim").status() == Status::no_model);
  ASSERT_CONTAINS(error("eng+chi_sim").what(), "(installed: eng); install tesseract-ocr-chi-sim ");
  ASSERT_CONTAINS(error("script/HanS_vert").what(), "tesseract-ocr-script-hans-vert ");
  ASSERT_CONTAINS(error("no/such.traineddata").what(), "no/such.traineddata: no such model file");
  ck_assert(error("+~eng").status() == Status::argument);
}

TEST(the_built_in_model_comes_after_the_users_folders_and_before_the_systems) {
  Installation installation;
  for (const char* name : {"first/fra", "second/eng", "second/rus"}) installation.add(name);
  const auto readers = [&](const char* languages) {
    std::string text;
    for (const NamedModel& model : load_languages(languages, installation.folders, {}))
      text += (model.built_in ? "built-in(" : "file(") + joined(model.languages, " ") + ')';
    return text;
  };
  ASSERT_TEXT(readers("eng"), "built-in(eng)");
  ASSERT_TEXT(readers("tesseract/eng"), "file(eng)");
  ASSERT_TEXT(readers("de+ru+pol+deu+fr"), "built-in(deu pol)file(rus)file(fra)");
  ASSERT_TEXT(readers("rus+eng"), "file(rus)built-in(eng)");
  for (const char* any : {"auto", "builtin", "script/Latin", "eng+Latin+deu"})
    ASSERT_TEXT(readers(any), "built-in()");
  ASSERT_CONTAINS(error_of([&] { (void)readers("tesseract/de"); }).what(), "tesseract-ocr-deu ");
  ASSERT_CONTAINS(error_of([&] { (void)readers("el"); }).what(), "tesseract-ocr-ell ");
  ASSERT_CONTAINS(joined(installed_languages(installation.folders), " "), " por ron rus slk ");
}

TEST(two_letter_codes_name_languages) {
  for (const char* code : {"de", "DE", "de-AT", "de-at", "de_DE.UTF-8"})
    ASSERT_TEXT(language_of_code(code), "deu");
  ASSERT_TEXT(language_of_code("zh-TW"), "chi_tra");
  for (const char* name : {"deu", "xx", "de_v2", "my_font", "de.traineddata", ""})
    ASSERT_TEXT(language_of_code(name), name);
  ASSERT_TEXT(code_of_language("nor"), "no");
  ASSERT_TEXT(code_of_language("mine"), "");
}

TEST(sub_languages_load_once_and_can_be_refused) {
  Installation installation;
  installation.add("first/aze", "tessedit_load_sublangs aze_cyrl+absent");
  installation.add("first/aze_cyrl", "tessedit_load_sublangs aze");
  installation.add("first/eng");
  ASSERT_TEXT(installation.loaded("aze+ eng+aze"), "aze eng aze_cyrl");
  ASSERT_TEXT(installation.loaded("aze+~aze_cyrl"), "aze");
}

TEST(a_path_is_a_language_too) {
  Installation installation;
  installation.add("first/eng");
  ASSERT_TEXT(installation.loaded("eng+" + installation.add("own/tuned")), "eng tuned");
  ASSERT_TEXT(installation.loaded(installation.add("c++/tuned")), "tuned");
}

TEST(each_script_is_represented_by_its_preferred_language) {
  const auto chosen = [](std::vector<std::string> installed) {
    return joined(one_language_per_script(std::move(installed)), " ");
  };
  ASSERT_TEXT(chosen({"Cyrillic", "afr", "deu", "eng", "jpn", "jpn_vert", "osd", "ukr"}),
              "eng ukr jpn");
  ASSERT_TEXT(chosen({"bul", "equ", "kor_vert", "pol", "rus", "script/Greek"}),
              "pol rus script/Greek");
  ASSERT_TEXT(chosen({"osd"}), "");
}
