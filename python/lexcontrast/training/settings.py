from lexcontrast.settings import Settings as Settings
