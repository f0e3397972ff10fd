"""The party's stock and labs, and each persona's cash and gear."""
