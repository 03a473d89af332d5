#include "core/report/python_text.h"

#include "core/base/label_text.h"

namespace credence {

std::string pythonLabel(const std::string& text) {
    const bool maths = text.starts_with(mathsMark);
    std::string literal = "\"";
    for (const char letter : maths ? replaced(text.substr(mathsMark.size()), "\\bm", "\\mathbf") : text) {
        if (letter == '$' && !maths) {
            literal += R"(\\$)";
        } else if (letter == '"' || letter == '\\') {
            literal += {'\\', letter};
        } else if (static_cast<unsigned char>(letter) < ' ') {
            literal += ' ';
        } else {
            literal += letter;
        }
    }
    return literal + '"';
}

std::string pythonArray(std::span<const double> values) {
    std::string text = "np.array([";
    std::size_t lineLength = 100;
    for (const double value : values) {
        const std::string number = std::isfinite(value) ? fmt::format(" {},", value) : " np.nan,";
        if (lineLength + number.size() > 100) {
            text += "\n   ";
            lineLength = 3;
        }
        text += number;
        lineLength += number.size();
    }
    return text + "\n], dtype=float)";
}

}  // namespace credence
