services:
  gritbot:
    build: .
    env_file: .env
    environment:
      GRITBOT_DATA: /data
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
