#include "ui/publish/pdf_bookmarks.h"

#include <QScopeGuard>

#include <qpdf/qpdf-c.h>

namespace credence {
namespace {

qpdf_oh newPdfObject(qpdf_data document, const std::string& syntax) {
    return qpdf_make_indirect_object(document, qpdf_oh_parse(document, syntax.c_str()));
}

/// Links the entries to each other and to their parent, as in section 12.3.3 of ISO 32000.
void addOutlineEntries(qpdf_data document, qpdf_oh parent, const std::vector<PdfBookmark>& bookmarks) {
    std::optional<qpdf_oh> previous;
    for (const PdfBookmark& bookmark : bookmarks) {
        // A negative count means that its children are folded away at first.
        const qpdf_oh entry = newPdfObject(document, fmt::format("<< /Count {} >>", -std::ssize(bookmark.children)));
        const qpdf_oh place = qpdf_oh_parse(document, fmt::format("[/XYZ null {:.1f} null]", bookmark.top).c_str());
        qpdf_oh_insert_item(document, place, 0, qpdf_get_page_n(document, bookmark.page));
        qpdf_oh_replace_key(document, entry, "/Dest", place);
        qpdf_oh_replace_key(document, entry, "/Title", qpdf_oh_new_unicode_string(document, bookmark.title.c_str()));
        qpdf_oh_replace_key(document, entry, "/Parent", parent);
        addOutlineEntries(document, entry, bookmark.children);
        if (previous) {
            qpdf_oh_replace_key(document, *previous, "/Next", entry);
            qpdf_oh_replace_key(document, entry, "/Prev", *previous);
        } else {
            qpdf_oh_replace_key(document, parent, "/First", entry);
        }
        qpdf_oh_replace_key(document, parent, "/Last", entry);
        previous = entry;
    }
}

}  // namespace

// This uses qpdf's C interface, since the C++ headers of its version 11 do not compile as C++20.
std::string withBookmarks(const std::string& pdf, const std::vector<PdfBookmark>& bookmarks) {
    qpdf_data document = qpdf_init();
    const QScopeGuard cleanUp([&] { qpdf_cleanup(&document); });
    qpdf_read_memory(document, "the PDF", pdf.data(), pdf.size(), "");
    const qpdf_oh outline = newPdfObject(document, fmt::format("<< /Type /Outlines /Count {} >>", bookmarks.size()));
    addOutlineEntries(document, outline, bookmarks);
    qpdf_oh_replace_key(document, qpdf_get_root(document), "/Outlines", outline);
    qpdf_init_write_memory(document);
    qpdf_set_stream_data_mode(document, qpdf_s_preserve);
    qpdf_write(document);
    if (qpdf_has_error(document) != 0) {
        throw InputError(fmt::format("The PDF's bookmarks could not be written: {}",
                                     qpdf_get_error_full_text(document, qpdf_get_error(document))));
    }
    const unsigned char* bytes = qpdf_get_buffer(document);
    return {bytes, bytes + qpdf_get_buffer_length(document)};
}

}  // namespace credence
