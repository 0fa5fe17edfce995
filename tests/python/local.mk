# These need the shared library.
BUILD_TESTS += tests/python/parallel_test.py tests/python/reading_test.py
EXTRA_DIST += tests/python/package.py tests/python/wheel_check.py
