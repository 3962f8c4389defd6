#include "net/check.h"

#include "net/http.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

cn_status cn_check_start(cn_job *job, const cn_remote *remote, cn_check *check) {
  cn_check_free(check);
  *check = (cn_check){.remote = remote, .hash = EVP_MD_CTX_new()};
  const EVP_MD *algorithm = strcmp(remote->algorithm, "MD5") == 0 ? EVP_md5() : EVP_sha256();
  if (!check->hash || !EVP_DigestInit_ex(check->hash, algorithm, NULL))
    return CN_FAIL(job, "libcrypto cannot compute %s", remote->algorithm);
  return CN_OK;
}

void cn_check_free(cn_check *check) {
  EVP_MD_CTX_free(check->hash);
  check->hash = NULL;
}

static cn_status fail_wrong(cn_job *job, cn_check *check, const char *what) {
  check->wrong = true;
  return CN_FAIL(job, "%s is not the expected file (its %s differs)", check->remote->url, what);
}

static cn_status compare(cn_job *job, cn_check *check) {
  unsigned char digest[EVP_MAX_MD_SIZE], base64[CN_CHECKSUM_TEXT];
  unsigned size = 0;
  EVP_DigestFinal_ex(check->hash, digest, &size);
  for (size_t i = 0; i < size; i++)
    snprintf(check->text + 2 * i, 3, "%02x", digest[i]);
  EVP_EncodeBlock(base64, digest, (int)size);
  const char *wanted = check->remote->checksum;
  if (wanted && strcasecmp(wanted, check->text) != 0 && strcmp(wanted, (char *)base64) != 0)
    return fail_wrong(job, check, check->remote->algorithm);
  return CN_OK;
}

cn_status cn_check_add(cn_job *job, cn_check *check, const char *data, size_t size) {
  uint64_t wanted = check->remote->bytes;
  check->bytes += size;
  if (wanted && (size ? check->bytes > wanted : check->bytes != wanted))
    return fail_wrong(job, check, "size");
  if (size == 0)
    return compare(job, check);
  EVP_DigestUpdate(check->hash, data, size);
  return CN_OK;
}

typedef struct {
  cn_http http;
  cn_check check;
} checked_file;

static cn_status read_checked(cn_job *job, void *state, char *data, size_t size, size_t *got) {
  checked_file *self = state;
  CN_TRY(cn_http_read(job, &self->http, data, size, got));
  return cn_check_add(job, &self->check, data, *got);
}

static void close_checked(void *state) {
  checked_file *self = state;
  cn_http_close(&self->http);
  cn_check_free(&self->check);
  free(self);
}

cn_status cn_remote_open(cn_job *job, const cn_remote *remote, cn_source *source) {
  checked_file *self = cn_alloc(job, 1, sizeof *self);
  if (!self)
    return CN_FAILED;
  self->http.remote = remote;
  *source = (cn_source){self, read_checked, close_checked};
  cn_status status = cn_check_start(job, remote, &self->check);
  if (status != CN_OK)
    close_checked(self);
  return status;
}
