// Offsets past 2^32, in a file with a hole.
#include "base/digest.h"
#include "check.h"
#include "io/store.h"

#include <unistd.h>

static void put(int file, uint64_t offset, const void *data, size_t size) {
  assert_int_equal(pwrite(file, data, size, (off_t)offset), size);
}

static void a_section_past_four_gigabytes_is_read(void **state) {
  (void)state;
  char path[] = "/tmp/connote-store-XXXXXX";
  int file = mkstemp(path);
  const char header[32] = "CONNOTE\0far\0\0\0\0\0\0\0\0\0\0\0\0\0\1", text[8] = "far away";
  cn_store_entry entry = {"text", (1ULL << 32) + 64, sizeof text, XXH3_64bits(text, sizeof text)};
  uint64_t footer[] = {1, XXH3_64bits(&entry, sizeof entry)};
  put(file, 0, header, sizeof header);
  put(file, entry.offset, text, sizeof text);
  put(file, entry.offset + 64, &entry, sizeof entry);
  put(file, entry.offset + 64 + sizeof entry, footer, sizeof footer);
  close(file);

  cn_job job = {.threads = 1};
  cn_store store = {0};
  cn_status status = cn_store_open(&job, path, (cn_store_kind){"far", 1}, &store);
  unlink(path);
  assert_int_equal(status, CN_OK);
  assert_int_equal(cn_store_verify(&job, &store), CN_OK);
  assert_memory_equal(cn_store_section(&store, "text").data, text, sizeof text);
  cn_store_close(&store);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_section_past_four_gigabytes_is_read)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
