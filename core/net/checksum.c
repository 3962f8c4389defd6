#include "net/checksum.h"

#include "io/file.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <unistd.h>

static cn_status hash_content(cn_job *job, int descriptor, const char *path, EVP_MD_CTX *hash,
                              cn_checksum *checksum) {
  if (!hash || !EVP_DigestInit_ex(hash, EVP_sha256(), NULL))
    return CN_FAIL(job, "libcrypto cannot compute SHA-256");
  for (size_t got = 1; got;) {
    char data[1 << 16];
    CN_TRY(cn_file_read(job, descriptor, path, data, sizeof data, &got));
    EVP_DigestUpdate(hash, data, got);
  }
  unsigned char digest[SHA256_DIGEST_LENGTH];
  EVP_DigestFinal_ex(hash, digest, NULL);
  for (size_t i = 0; i < sizeof digest; i++)
    snprintf(checksum->text + 2 * i, 3, "%02x", digest[i]);
  return CN_OK;
}

cn_status cn_checksum_files(cn_job *job, const char *const *paths, size_t count,
                            cn_checksum *checksums) {
  size_t done = 0;
#pragma omp parallel for schedule(dynamic) num_threads(job->threads) if (count > 1)
  for (size_t i = 0; i < count; i++) {
    int descriptor;
    if (cn_poll(job) != CN_OK || cn_file_open(job, paths[i], &descriptor) != CN_OK)
      continue;
    EVP_MD_CTX *hash = EVP_MD_CTX_new();
    hash_content(job, descriptor, paths[i], hash, &checksums[i]);
    EVP_MD_CTX_free(hash);
    close(descriptor);
#pragma omp critical(checksum_progress)
    cn_report(job, (cn_progress){.stage = "checksums",
                                 .unit = "files",
                                 .done = (double)++done,
                                 .total = (double)count});
  }
  return cn_poll(job);
}
