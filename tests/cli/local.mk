CLI_TESTS = \
	tests/cli/clients_test.py \
	tests/cli/devices_test.py \
	tests/cli/orientation_test.py \
	tests/cli/files_test.py \
	tests/cli/fit_test.py \
	tests/cli/formats_test.py \
	tests/cli/images_test.py \
	tests/cli/limits_test.py \
	tests/cli/manuals_test.py \
	tests/cli/pdf_input_test.py \
	tests/cli/pdf_layer_test.py \
	tests/cli/pdf_output_test.py \
	tests/cli/reading_test.py \
	tests/cli/render_test.py \
	tests/cli/tables_test.py \
	tests/cli/tesseract_test.py \
	tests/cli/truth_test.py
TESTS += $(CLI_TESTS)
EXTRA_DIST += $(CLI_TESTS) tests/cli/pytesseract_test.py
