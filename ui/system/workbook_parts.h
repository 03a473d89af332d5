#pragma once

#include <QXmlStreamReader>

#include "core/base/basics.h"

class QuaZip;

namespace credence {

/// The XML files inside an `.xlsx`.
class WorkbookParts {
public:
    static constexpr std::size_t maxBytes = std::size_t{256} * 1024 * 1024;

    /// Throws InputError if it is no ZIP file, or would unpack to more than the limit.
    explicit WorkbookParts(const std::string& path);
    ~WorkbookParts();

    /// Calls `visit` at the start of each element. A missing part has none. Throws InputError if it is damaged.
    void read(const QString& part, const std::function<void(QXmlStreamReader&)>& visit);

    struct Link {
        QString id;
        QString kind;  ///< The last word of its type, such as "worksheet".
        QString part;
    };
    /// The parts that this one refers to. An empty name is the package itself.
    std::vector<Link> linksOf(const QString& part);

private:
    std::unique_ptr<QuaZip> zip_;
};

}  // namespace credence
