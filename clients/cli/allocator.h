#ifndef APIMETA_CLIENTS_CLI_ALLOCATOR_H_
#define APIMETA_CLIENTS_CLI_ALLOCATOR_H_

namespace apimeta::cli {

// Makes malloc keep up to about `mebibytes` of freed memory for the next page or document.
// Otherwise it goes back to the kernel, and is faulted in again.
void ReuseFreedMemory(int mebibytes);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_ALLOCATOR_H_
