#pragma once

#include "widgets/inspect/fields.h"
#include "widgets/inspect/table.h"

namespace seedscope {

class FieldModel;

/// Fields down the side and peers across the top. What differs is bold and begins with ≠, and what
/// lies between two frames is in italics.
class FieldTable : public Table {
    Q_OBJECT

public:
    struct Heading {
        QString name;
        PeerLook look;
    };

    explicit FieldTable(const QString& name);

    void showFields(std::vector<Heading> headings, std::vector<FieldRow> rows);

    /// With its headings, for a spreadsheet or a bug report.
    [[nodiscard]] QString wholeText() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void shareWidth();
    void fitRows();

    FieldModel* fields_;
};

} // namespace seedscope
