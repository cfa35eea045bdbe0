#pragma once

#include "debug/snapshot.h"

#include <QStackedWidget>

class QTableWidget;

namespace gatewalk::gui {

class Picture;

/// A library's object as a table or a picture. It is hidden while the value has neither.
class ValuePane : public QStackedWidget {
    Q_OBJECT

public:
    ValuePane();

    void showValue(const debug::ValueView& view);

private:
    void fillTable();

    QTableWidget* m_table;
    Picture* m_picture;
    debug::ValueView m_shown;
};

} // namespace gatewalk::gui
