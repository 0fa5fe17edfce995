#include "cli/tesseract/variables.hpp"

namespace recto::cli {
namespace {

// The rest of what `tesseract --print-parameters` lists. They are known so that setting one gives
// no warning, while a misspelt name does.

// No variable that starts with one of these and an underscore has an effect.
constexpr std::string_view prefixes =
    " applybox chop chs classify crunch edges editor equationdetect fixsp gapmap language matcher"
    " noise oldbl pitsync poly quality rej segment segsearch stopper superscript suspect textord"
    " thresholding tosp wordrec words ";

constexpr std::string_view names =
    " allow_blob_division ambigs_debug_level assume_fixed_pitch_char_segment bidi_debug"
    " bland_unrej certainty_scale conflict_set_I_l_1 curl_cookiefile curl_timeout"
    " dawg_debug_level debug_fix_space_level debug_noise_removal debug_x_ht_level"
    " devanagari_split_debugimage devanagari_split_debuglevel disable_character_fragments"
    " doc_dict_certainty_threshold doc_dict_pending_threshold dotproduct enable_noise_removal"
    " file_type force_word_assoc hyphen_debug_level interactive_display_mode invert_threshold"
    " jpg_quality load_bigram_dawg load_freq_dawg load_unambig_dawg log_level"
    " lstm_choice_iterations lstm_choice_mode lstm_rating_coefficient lstm_use_matrix"
    " max_permuter_attempts merge_fragments_in_matrix min_characters_to_try"
    " min_orientation_margin min_sane_x_ht_pixels multilang_debug_level numeric_punctuation"
    " ocr_devanagari_split_strategy ok_repeated_ch_non_alphanum_wds outlines_2 outlines_odd"
    " output_ambig_words_file page_xml_level page_xml_polygon pageseg_apply_music_mask"
    " pageseg_devanagari_split_strategy paragraph_debug_level paragraph_text_based"
    " prioritize_division rating_scale repair_unchopped_blobs save_alt_choices save_doc_words"
    " speckle_large_max_size speckle_rating_penalty subscript_max_y_top tess_bn_matching"
    " tess_cn_matching tessedit_adaption_debug tessedit_ambigs_training tessedit_bigram_debug"
    " tessedit_certainty_threshold tessedit_class_miss_scale tessedit_debug_block_rejection"
    " tessedit_debug_doc_rejection tessedit_debug_fonts tessedit_debug_quality_metrics"
    " tessedit_display_outwords tessedit_do_invert tessedit_dont_blkrej_good_wds"
    " tessedit_dont_rowrej_good_wds tessedit_dump_choices tessedit_dump_pageseg_images"
    " tessedit_enable_bigram_correction tessedit_enable_dict_correction tessedit_enable_doc_dict"
    " tessedit_fix_fuzzy_spaces tessedit_fix_hyphens tessedit_flip_0O tessedit_font_id"
    " tessedit_good_doc_still_rowrej_wd tessedit_good_quality_unrej tessedit_image_border"
    " tessedit_init_config_only tessedit_load_sublangs tessedit_lower_flip_hyphen"
    " tessedit_make_boxes_from_boxes tessedit_minimal_rej_pass1 tessedit_minimal_rejection"
    " tessedit_override_permuter tessedit_parallelize tessedit_prefer_joined_punct"
    " tessedit_preserve_blk_rej_perfect_wds tessedit_preserve_min_wd_len"
    " tessedit_preserve_row_rej_perfect_wds tessedit_reject_bad_qual_wds"
    " tessedit_reject_block_percent tessedit_reject_doc_percent tessedit_reject_mode"
    " tessedit_reject_row_percent tessedit_rejection_debug tessedit_resegment_from_boxes"
    " tessedit_resegment_from_line_boxes tessedit_row_rej_good_docs tessedit_tess_adaption_mode"
    " tessedit_test_adaption tessedit_timing_debug tessedit_train_from_boxes"
    " tessedit_train_line_recognizer tessedit_truncate_wordchoice_log tessedit_unrej_any_wd"
    " tessedit_upper_flip_hyphen tessedit_use_primary_params_model tessedit_use_reject_spaces"
    " tessedit_whole_wd_rej_row_percent tessedit_word_for_word tessedit_write_block_separators"
    " tessedit_write_params_to_file tessedit_write_rep_codes tessedit_zero_kelvin_rejection"
    " tessedit_zero_rejection test_pt test_pt_x test_pt_y unlv_tilde_crunching unrecognised_char"
    " use_ambigs_for_adaption use_only_first_uft8_step word_to_debug x_ht_acceptance_tolerance"
    " x_ht_min_change xheight_penalty_inconsistent xheight_penalty_subscripts ";

bool is_in(std::string_view list, std::string_view word) {
  return word.find(' ') == std::string_view::npos &&
         list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

}  // namespace

bool is_ignored_variable(std::string_view name) {
  return is_in(names, name) || is_in(prefixes, name.substr(0, name.find('_')));
}

}  // namespace recto::cli
