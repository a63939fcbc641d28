name: rollnote

services:
  rollnote:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      ROLLNOTE_DATA: /data
    volumes:
      - data:/data
    # Docker has no restart delay of its own. The bot slows a restart loop by itself.
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      options:
        max-size: 5m
        max-file: "3"

volumes:
  data:
