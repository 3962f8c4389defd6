// Downloads to disk that survive any interruption.
#pragma once

#include "net/check.h"

// The file appears at `path` only when it is whole and right. Until then it grows in `path`.part,
// where the next call goes on. `checksum` gets that of what came, or stays empty if another process
// got the file first.
cn_status cn_download(cn_job *job, const cn_remote *remote, const char *path,
                      char checksum[CN_CHECKSUM_TEXT]);
