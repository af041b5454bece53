#include "netdebug/protocol/stream_reader.h"

#include "genlib/core/text.h"

namespace seedscope::protocol {

std::vector<Line> StreamReader::read(std::string_view bytes) {
    std::vector<Line> lines;
    while (!bytes.empty() && !refusal_) {
        const std::size_t end = bytes.find('\n');
        const std::string_view piece = bytes.substr(0, end);
        if (!skipping_ && unfinished_.size() + piece.size() > longestLine) {
            skipping_ = true;
            accept({number_, 0,
                    badInput("longer than the limit of {} MiB. Send fewer entities, or divide "
                             "them among 'partial' frames",
                             longestLine >> 20U)},
                   lines);
        }
        const bool whole = end != std::string_view::npos && unfinished_.empty();
        if (!skipping_ && !whole) {
            unfinished_ += piece;
        }
        if (end == std::string_view::npos) {
            break;
        }
        if (!skipping_) {
            parse(whole ? piece : unfinished_, lines);
        }
        unfinished_.clear();
        skipping_ = false;
        ++number_;
        bytes.remove_prefix(end + 1);
    }
    return lines;
}

void StreamReader::parse(std::string_view text, std::vector<Line>& lines) {
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    if (text.starts_with(byteOrderMark)) {
        text.remove_prefix(byteOrderMark.size());
    }
    text = trimmed(text);
    if (text.empty()) {
        return;
    }
    Line line{number_, text.size(), parser_.parse(text)};
    if (line.message && frameIn(*line.message) == nullptr) {
        line.text = text;
    }
    accept(std::move(line), lines);
}

void StreamReader::accept(Line line, std::vector<Line>& lines) {
    if (line.message && std::holds_alternative<Auth>(*line.message)) {
        return;
    }
    greeted_ = greeted_ || (line.message && std::holds_alternative<Hello>(*line.message));
    if (greeted_) {
        lines.push_back(std::move(line));
        return;
    }
    const std::string cause = line.message ? "it is another message" : line.message.error().message;
    refusal_ = badInput("a stream must open with 'hello'. Line {}: {}", line.number, cause).value();
}

} // namespace seedscope::protocol
