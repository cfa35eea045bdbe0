// libarchive is loaded on first use, since it and the libraries that it needs would slow every start.

#include "documents/containers.h"

#include "platform/platform.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#define ARCHIVE_CALL(function)                                                                                         \
    ([] {                                                                                                              \
        static const auto loaded =                                                                                     \
            reinterpret_cast<decltype(&archive_##function)>(archiveSymbol("archive_" #function));                      \
        return loaded;                                                                                                 \
    }())

namespace gatewalk::documents {

namespace {

constexpr size_t kArchiveBlockBytes = size_t{64} << 10U;

void* archiveSymbol(const char* name) {
    void* found = platform::findFunction(platform::Library::Archive, name);
    if (!found)
        throw ReadError("an archive needs libarchive, which could not be loaded");
    return found;
}

std::string faultOf(archive* opened) {
    const char* message = ARCHIVE_CALL(error_string)(opened);
    return fmt::format("the archive cannot be read: {}", message ? message : "it is damaged");
}

} // namespace

void forEachMember(const std::string& path, const DocumentReader& read) {
    const std::unique_ptr<archive, int (*)(archive*)> owner(ARCHIVE_CALL(read_new)(), ARCHIVE_CALL(read_free));
    archive* opened = owner.get();
    // Only these filters and formats are enabled, as libarchive would start another program for some of the rest.
    for (const auto support : {ARCHIVE_CALL(read_support_filter_gzip), ARCHIVE_CALL(read_support_filter_bzip2),
                               ARCHIVE_CALL(read_support_filter_xz), ARCHIVE_CALL(read_support_filter_zstd),
                               ARCHIVE_CALL(read_support_format_zip), ARCHIVE_CALL(read_support_format_tar),
                               ARCHIVE_CALL(read_support_format_raw)})
        support(opened);
    if (ARCHIVE_CALL(read_open_filename)(opened, path.c_str(), kArchiveBlockBytes) != ARCHIVE_OK)
        throw ReadError(faultOf(opened));
    for (archive_entry* entry = nullptr;;) {
        const int status = ARCHIVE_CALL(read_next_header)(opened, &entry);
        if (status == ARCHIVE_EOF)
            return;
        if (status < ARCHIVE_WARN)
            throw ReadError(faultOf(opened));
        if (ARCHIVE_CALL(entry_filetype)(entry) != AE_IFREG)
            continue;
        // The name is null if the locale cannot spell it.
        const char* name = ARCHIVE_CALL(entry_pathname)(entry);
        const bool isAlone = ARCHIVE_CALL(format)(opened) == ARCHIVE_FORMAT_RAW;
        read(isAlone ? ""
             : name  ? name
                     : "a member",
             TextStream([opened](char* buffer, size_t size, TextStream::Faults& faults) {
                 const la_ssize_t count = ARCHIVE_CALL(read_data)(opened, buffer, size);
                 if (count < 0)
                     faults.damage = faultOf(opened);
                 return static_cast<size_t>(std::max<la_ssize_t>(count, 0));
             }));
    }
}

} // namespace gatewalk::documents
