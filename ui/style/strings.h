#pragma once

#include <QCoreApplication>
#include <string>

namespace credence {

/// One of core's labels, in the user's language if a translation is installed.
inline QString translated(const std::string& label) {
    return QCoreApplication::translate("core", label.c_str());
}

/// A tooltip that wraps and that shows markup as plain text.
inline QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

}  // namespace credence
