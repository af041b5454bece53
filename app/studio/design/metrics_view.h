#pragma once

#include "app/studio/design/preview.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace seedscope {

class MetricsView : public QWidget {
public:
    MetricsView();

    /// Each value's label has the object name `metric.KEY`.
    void setResult(const Generator& generator, const Artifact& result,
                   const PicturePointer& baseline = nullptr);

    /// Shows dashes in place of values that no longer hold.
    void setStale(const Generator& generator);

private:
    void showRowsOf(const Generator& generator);
    void addRow(const Metric& metric);
    void arrange(bool paired);

    QGridLayout* grid_;
    bool paired_ = false; ///< Two to a line and with no units, so that the layers stay in view.
    const Generator* generator_ = nullptr;
    std::vector<QLabel*> values_;
};

} // namespace seedscope
