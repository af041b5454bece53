#pragma once

#include "genlib/explore/study.h"

#include <QListWidget>

namespace seedscope {

/// The parameters in order of how far each moves one metric, with a bar for that reach.
class InfluenceList : public QListWidget {
    Q_OBJECT

public:
    struct Entry {
        Param param;
        std::optional<Influence> influence; ///< Nothing until it has been measured.
        bool fails = false;                 ///< Most seeds, at every setting.
    };

    InfluenceList();

    /// Puts them in order. The entry of `chosenKey` is the current one, or else the first.
    void setEntries(std::vector<Entry> entries, const Metric& metric, const std::string& chosenKey);

    /// Empty if there are no entries.
    [[nodiscard]] std::string currentKey() const;

signals:
    /// By the user.
    void chosen();

private:
    class Painter;

    std::vector<Entry> entries_;
    Metric metric_;
    Range span_; ///< Of all the bars.
};

} // namespace seedscope
